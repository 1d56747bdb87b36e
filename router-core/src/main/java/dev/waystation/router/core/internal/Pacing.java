package dev.waystation.router.core.internal;

import dev.waystation.router.core.Counter;

/** Slows a client that asks for too much, by not handling its next frame for a while. It is never closed for that. */
final class Pacing {
    /** A request that causes this much work, such as a long list, counts as one request more. */
    static final int WORK_PER_REQUEST = 1024;

    private final Agenda agenda;
    private final Counters counters;
    private final LimitsInForce limits;

    Pacing(LimitsInForce limits, Agenda agenda, Counters counters) {
        this.agenda = agenda;
        this.counters = counters;
        this.limits = limits;
    }

    void chargeRequest(Connection connection, int work) {
        connection.controlUsedUntil =
                limits.controlRate().spend(connection.controlUsedUntil, 1 + work / WORK_PER_REQUEST, agenda.now);
        slowUntil(connection, connection.controlUsedUntil, Counter.SLOWED_CONTROL);
    }

    void chargeInflation(Connection connection, int bytes) {
        agenda.work += bytes / Agenda.BYTES_PER_WORK;
        connection.inflateUsedUntil = limits.inflateRate().spend(connection.inflateUsedUntil, bytes, agenda.now);
        slowUntil(connection, connection.inflateUsedUntil, Counter.SLOWED_INFLATE);
    }

    boolean isOverRequestRate(Connection connection) {
        return !agenda.hasPassed(connection.controlUsedUntil);
    }

    /** Lets a slowed client go on when it has waited enough. Returns whether it must wait longer. */
    boolean checkSlowed(Connection connection) {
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
