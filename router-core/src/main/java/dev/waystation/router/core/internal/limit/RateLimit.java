package dev.waystation.router.core.internal.limit;

import java.util.concurrent.TimeUnit;

/**
 * A rate with one second's worth of burst; 0 is no limit. A client's whole state is one number, the time up to which it has used its
 * allowance; while that lies in the future, the client waits.
 */
public record RateLimit(long perSecond) {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    /** The state of a client that has used nothing. */
    public static long unused(long now) {
        return now - SECOND;
    }

    /** Returns the new state. */
    public long spend(long usedUntil, long amount, long now) {
        return now + Math.max(usedUntil - now, -SECOND) + nanosFor(amount);
    }

    long nanosFor(long amount) {
        return perSecond == 0 ? 0 : (long) ((double) amount * SECOND / perSecond);
    }
}
