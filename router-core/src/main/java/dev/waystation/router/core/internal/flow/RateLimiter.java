package dev.waystation.router.core.internal.flow;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;

/** Slows a client that asks for too much, by not handling its next frame for a while. It is never closed for that. */
public final class RateLimiter {
    /** A request that causes this much work, such as a long list, counts as one request more. */
    public static final int WORK_PER_REQUEST = 1024;

    private final LoopState loop;
    private final Counters counters;
    private final LimitsInForce limits;

    public RateLimiter(LimitsInForce limits, LoopState loop, Counters counters) {
        this.loop = loop;
        this.counters = counters;
        this.limits = limits;
    }

    public void chargeRequest(PlayerLink link, int work) {
        long until = link.usage().spendRequests(limits.controlRate(), 1 + work / WORK_PER_REQUEST, loop.now());
        slowUntil(link, until, Counter.SLOWED_CONTROL);
    }

    public void chargeInflation(PlayerLink link, int bytes) {
        loop.addWork(bytes / LoopState.BYTES_PER_WORK);
        slowUntil(link, link.usage().spendInflation(limits.inflateRate(), bytes, loop.now()), Counter.SLOWED_INFLATE);
    }

    /** For a game message of a member, which counts for its session too. */
    public void chargeMessage(PlayerLink link, int bytes) {
        if (limits.memberRates().isOn()) {
            slowUntil(
                    link, link.usage().spendMessage(limits.memberRates(), bytes, loop.now()), Counter.SLOWED_MESSAGES);
        }
        if (limits.sessionRates().isOn()) {
            long until = link.group().usage.spendMessage(limits.sessionRates(), bytes, loop.now());
            slowUntil(link, until, Counter.SLOWED_MESSAGES);
        }
    }

    /** As {@link #chargeMessage}, for one that cannot wait. Returns false, and charges nothing, if a rate is spent. */
    public boolean tryChargeMessage(PlayerLink link, int bytes) {
        long now = loop.now();
        if (link.usage().isOverMessageRates(now) || link.group().usage.isOverMessageRates(now)) {
            return false;
        }
        link.usage().spendMessage(limits.memberRates(), bytes, now);
        link.group().usage.spendMessage(limits.sessionRates(), bytes, now);
        return true;
    }

    /** For a request whose answer has no room yet. */
    public void postpone(PlayerLink link) {
        slowUntil(link, loop.now() + LoopState.TICK_NANOS, Counter.SLOWED_MEMORY);
    }

    public boolean isOverRequestRate(PlayerLink link) {
        return !loop.hasPassed(link.usage().requestsUsedUntil());
    }

    /** Lets a slowed client go on when it has waited enough. Returns whether it must wait longer. */
    public boolean checkSlowed(PlayerLink link) {
        if (link.backpressure.endSlowingIfDue(loop)) {
            loop.giveTurn(link);
        }
        return link.backpressure.isSlowed();
    }

    private void slowUntil(PlayerLink link, long time, Counter counter) {
        if (!loop.hasPassed(time) && link.takesDeliveries()) {
            link.backpressure.slowUntil(time);
            loop.timed.add(link);
            counters.increment(counter);
        }
    }
}
