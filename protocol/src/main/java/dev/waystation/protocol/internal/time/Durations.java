package dev.waystation.protocol.internal.time;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;

/** Durations as callers give them, made safe for arithmetic on nanoseconds, and in words for a message. */
public final class Durations {
    /** As good as for ever, and far from overflowing. */
    private static final Duration LONGEST = Duration.ofDays(365L * 100);

    private Durations() {}

    public static long nanos(Duration duration) {
        return duration.isNegative() ? 0 : (duration.compareTo(LONGEST) < 0 ? duration : LONGEST).toNanos();
    }

    public static long positiveNanos(String what, Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException("the " + what + " is " + duration + "; it must be more than 0");
        }
        return nanos(duration);
    }

    /** As in "30 s" or "250 ms". */
    public static String describe(long nanos) {
        return describeMillis(NANOSECONDS.toMillis(nanos));
    }

    public static String describeMillis(long millis) {
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }
}
