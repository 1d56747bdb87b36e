package dev.waystation.relay.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ThreadLocalRandom;

/** When to try the router again. The waits are spread, so that a world's players do not all come back at once. */
final class Backoff {
    private static final long FIRST_NANOS = MILLISECONDS.toNanos(100);
    private static final long LONGEST_NANOS = MILLISECONDS.toNanos(2_000);
    private static final double GROWTH = 1.25;

    private int failures;
    private long dueAt;

    boolean isDue(long now) {
        return failures == 0 || now - dueAt >= 0;
    }

    void succeeded() {
        failures = 0;
    }

    void failed(long now) {
        double nanos = Math.min((double) LONGEST_NANOS, FIRST_NANOS * Math.pow(GROWTH, failures++));
        dueAt = now + Math.round(nanos * ThreadLocalRandom.current().nextDouble(0.5, 1));
    }
}
