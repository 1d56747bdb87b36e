package dev.waystation.relay.transport.internal.wire;

/** A token bucket that starts full. Times are monotonic nanoseconds. */
public final class TokenBucket {
    private final double perSecond;
    private final double burst;
    private double left;
    private long countedAt;

    public TokenBucket(double perSecond, double burst, long now) {
        this.perSecond = perSecond;
        this.burst = burst;
        this.left = burst;
        this.countedAt = now;
    }

    public double left(long now) {
        if (now - countedAt > 0) {
            left = Math.min(burst, left + perSecond * (now - countedAt) / 1e9);
            countedAt = now;
        }
        return left;
    }

    /** Takes all of the amount or none of it. */
    public boolean take(double amount, long now) {
        if (left(now) < amount) {
            return false;
        }
        left -= amount;
        return true;
    }
}
