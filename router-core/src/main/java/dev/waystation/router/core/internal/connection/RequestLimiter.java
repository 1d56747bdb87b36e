package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;

/** Slows a client that asks for too much, by not handling its next frame for a while. It is never closed for that. */
public final class RequestLimiter {
    /** A request that causes this much work, such as a long list, counts as one request more. */
    public static final int WORK_PER_REQUEST = 1024;

    private final LoopState agenda;
    private final Counters counters;
    private final LimitsInForce limits;

    public RequestLimiter(LimitsInForce limits, LoopState agenda, Counters counters) {
        this.agenda = agenda;
        this.counters = counters;
        this.limits = limits;
    }

    public void chargeRequest(Connection connection, int work) {
        connection.controlUsedUntil =
                limits.controlRate().spend(connection.controlUsedUntil, 1 + work / WORK_PER_REQUEST, agenda.now);
        slowUntil(connection, connection.controlUsedUntil, Counter.SLOWED_CONTROL);
    }

    public void chargeInflation(Connection connection, int bytes) {
        agenda.work += bytes / LoopState.BYTES_PER_WORK;
        connection.inflateUsedUntil = limits.inflateRate().spend(connection.inflateUsedUntil, bytes, agenda.now);
        slowUntil(connection, connection.inflateUsedUntil, Counter.SLOWED_INFLATE);
    }

    public boolean isOverRequestRate(Connection connection) {
        return !agenda.hasPassed(connection.controlUsedUntil);
    }

    /** Lets a slowed client go on when it has waited enough. Returns whether it must wait longer. */
    public boolean checkSlowed(Connection connection) {
        if (connection.slowed
                && agenda.hasPassed(connection.controlUsedUntil)
                && agenda.hasPassed(connection.inflateUsedUntil)) {
            connection.slowed = false;
            agenda.giveTurn(connection);
        }
        return connection.slowed;
    }

    private void slowUntil(Connection connection, long time, Counter counter) {
        if (!agenda.hasPassed(time) && connection.isServed()) {
            connection.slowed = true;
            agenda.timed.add(connection);
            counters.increment(counter);
        }
    }
}
