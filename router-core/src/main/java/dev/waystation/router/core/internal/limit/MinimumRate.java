package dev.waystation.router.core.internal.limit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;

/**
 * Tells a slow transfer from a stalled one. Every byte buys the time that it would take at the minimum rate, and a transfer
 * can have the stall timeout in hand at most. Its whole state is the time at which that runs out.
 */
public record MinimumRate(RateLimit rate, long stallNanos) {
    MinimumRate(Limits limits) {
        this(new RateLimit(limits.get(Limit.MIN_DRAIN_RATE)), MILLISECONDS.toNanos(limits.get(Limit.STALL_TIMEOUT)));
    }

    public long start(long now) {
        return now + stallNanos;
    }

    public long extend(long stallsAt, long bytes, long now) {
        return extend(stallsAt, bytes, 0, now);
    }

    /** As the other, for a reader that has been sent {@code ahead} bytes more than it asked for, and may keep their time. */
    public long extend(long stallsAt, long bytes, long ahead, long now) {
        long most = stallNanos + rate.nanosFor(ahead);
        return now + Math.min(most, Math.max(0, stallsAt - now) + Math.min(most, rate.nanosFor(bytes)));
    }
}
