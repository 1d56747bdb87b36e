package dev.waystation.router.client.internal.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.time.Backoff;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.platform.Platform;
import java.util.Random;

/** The time from losing the router until reaching it again: when to try next, and when to give up. */
final class ReconnectSchedule {
    static final long ATTEMPT_NANOS = SECONDS.toNanos(5);

    private static final long FIRST_PAUSE_NANOS = MILLISECONDS.toNanos(10);
    private static final long SHORTEST_PAUSE_NANOS = MILLISECONDS.toNanos(50);

    /**
     * A router that restarts gives a new grace from its own start, so tries go on for a little longer, and densely. By then the
     * JVM has also forgotten the address that the first of them looked up.
     */
    private static final long OVERTIME_NANOS = SECONDS.toNanos(1);

    private static final long OVERTIME_PAUSE_NANOS = MILLISECONDS.toNanos(200);

    private final Reason cause;
    private final long graceNanos;
    private final long since;
    private final boolean restarts;
    private final Backoff backoff;
    private long failedAt;

    ReconnectSchedule(Reason cause, SeatHeld seat, boolean restarts, long now) {
        this.cause = cause;
        this.graceNanos = MILLISECONDS.toNanos(Integer.toUnsignedLong(seat.graceMillis()));
        this.since = now;
        this.restarts = restarts;
        // Different for each client, so that they do not all come at once, and yet repeatable in the test kit.
        Random jitter = new Random(seat.token().hashCode());
        this.backoff = new Backoff(FIRST_PAUSE_NANOS, SHORTEST_PAUSE_NANOS, jitter::nextDouble);
        onAttemptFailed(now);
    }

    void onAttemptFailed(long now) {
        failedAt = now;
        backoff.failed(now);
    }

    long nanosUntilAttempt(long now) {
        long overtime = Math.max(since + graceNanos - now, failedAt + OVERTIME_PAUSE_NANOS - now);
        return Math.min(backoff.nanosUntilDue(now), restarts ? overtime : Platform.FOREVER);
    }

    long nanosLeft(long now) {
        return graceNanos + (restarts ? OVERTIME_NANOS : 0) - (now - since);
    }

    /** The reason for giving up. */
    Reason failure() {
        String message = cause.message() + ", and could not get back within " + Durations.describe(graceNanos);
        return Reasons.of(cause.kind(), message, cause.cause().orElse(null));
    }
}
