package dev.waystation.router.client;

import java.time.Duration;

/** Timeouts as callers give them, made safe for arithmetic on nanoseconds. */
final class Durations {
    /** As good as for ever, and far from overflowing. */
    private static final Duration LONGEST = Duration.ofDays(365L * 100);

    private Durations() {}

    static long nanos(Duration duration) {
        return duration.isNegative() ? 0 : (duration.compareTo(LONGEST) < 0 ? duration : LONGEST).toNanos();
    }

    static long positiveNanos(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException("the " + what + " is " + duration + "; it must be more than 0");
        }
        return nanos(duration);
    }

    static String describe(long nanos) {
        long millis = nanos / 1_000_000;
        return millis > 0 && millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }
}
