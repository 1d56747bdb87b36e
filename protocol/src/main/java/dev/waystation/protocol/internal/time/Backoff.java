package dev.waystation.protocol.internal.time;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.function.DoubleSupplier;

/**
 * When to try again after a failure. The pauses grow with the outage, so that they lengthen none by more than a third, up to
 * two seconds. Each is cut by up to a half at random, so that those who failed together do not come back together.
 */
public final class Backoff {
    private static final long LONGEST_NANOS = SECONDS.toNanos(2);

    private final long firstNanos;
    private final long shortestNanos;
    private final DoubleSupplier jitter;
    private boolean failing;
    private long failingSince;
    private long dueAt;

    /**
     * Starts with an attempt due.
     *
     * @param firstNanos the pause after the first failure
     * @param shortestNanos the least that a later pause is, before it is cut
     * @param jitter gives random numbers from 0 to 1
     */
    public Backoff(long firstNanos, long shortestNanos, DoubleSupplier jitter) {
        this.firstNanos = firstNanos;
        this.shortestNanos = shortestNanos;
        this.jitter = jitter;
    }

    public void failed(long now) {
        long pause = firstNanos;
        if (failing) {
            pause = Math.max(shortestNanos, Math.min(LONGEST_NANOS, (now - failingSince) / 3));
        } else {
            failing = true;
            failingSince = now;
        }
        dueAt = now + pause - (long) (jitter.getAsDouble() * pause / 2);
    }

    public void succeeded() {
        failing = false;
    }

    public boolean isDue(long now) {
        return nanosUntilDue(now) <= 0;
    }

    public long nanosUntilDue(long now) {
        return failing ? dueAt - now : 0;
    }
}
