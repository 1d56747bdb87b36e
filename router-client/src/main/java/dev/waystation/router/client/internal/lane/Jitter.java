package dev.waystation.router.client.internal.lane;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;

/** The moving average of the difference between one round trip and the next. */
final class Jitter {
    private static final int SAMPLES_REMEMBERED = 8;

    private long lastMicros = -1;
    private double averageMicros;

    /** What to send, for the router to repeat. */
    static int clock(long now) {
        return (int) NANOSECONDS.toMicros(now);
    }

    void onEcho(int clock, long now) {
        long micros = Math.max(0, clock(now) - clock);
        if (lastMicros >= 0) {
            averageMicros += (Math.abs(micros - lastMicros) - averageMicros) / SAMPLES_REMEMBERED;
        }
        lastMicros = micros;
    }

    Duration average() {
        return Duration.ofNanos(1000 * (long) averageMicros);
    }
}
