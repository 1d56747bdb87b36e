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

    private static final long BRIEF_NANOS = SECONDS.toNanos(1);

    private final Reason cause;
    private final long graceNanos;
    private final long since;
    private boolean restarts;
    final boolean survives;
    private final Backoff backoff;
    private long failedAt;
    private long giveUpAt;
    private long movedAt;
    private boolean hasFailed;
    private boolean routerGone;
    private boolean allowed = true;
    private String refusal = "";

    /** A session that survives its router has a second grace, in which to be formed again. */
    ReconnectSchedule(Reason cause, SeatHeld seat, boolean restarts, boolean survives, long now) {
        this.cause = cause;
        this.graceNanos = MILLISECONDS.toNanos(Integer.toUnsignedLong(seat.graceMillis()));
        this.since = now;
        this.movedAt = now;
        this.restarts = restarts;
        this.survives = survives;
        this.giveUpAt = now + (survives ? 2 * graceNanos : graceNanos) + (restarts ? OVERTIME_NANOS : 0);
        // Different for each client, so that they do not all come at once, and yet repeatable in the test kit.
        Random jitter = new Random(seat.token().hashCode());
        this.backoff = new Backoff(FIRST_PAUSE_NANOS, SHORTEST_PAUSE_NANOS, jitter::nextDouble);
        failedAt = now;
        backoff.failed(now);
    }

    void onAttemptFailed(long now) {
        hasFailed = true;
        failedAt = now;
        backoff.failed(now);
    }

    /** Nothing listens where the router was, or it is stopping. Both are to be expected of one that restarts. */
    void onRouterStopped() {
        routerGone |= !restarts;
    }

    /** Another run of the router answers, and has never heard of the seat. */
    void onRouterReplaced() {
        routerGone = true;
    }

    /** The session is on a successor, which gets the time for one try at least. */
    void onMoved(long now) {
        giveUpAt = Math.max(giveUpAt - now, ATTEMPT_NANOS) + now;
        movedAt = now;
        restarts = false;
        hasFailed = false;
        routerGone = false;
        allowed = true;
        backoff.succeeded();
    }

    void allowAttempts(boolean wanted) {
        allowed = wanted;
    }

    void noteRefusal(String words) {
        refusal = "; a successor said: " + words;
    }

    Outage outage(long now) {
        if (routerGone || now - movedAt >= graceNanos) {
            return Outage.CERTAIN;
        }
        return !restarts && (hasFailed || now - movedAt >= BRIEF_NANOS) ? Outage.LASTING : Outage.BRIEF;
    }

    long nanosUntilAttempt(long now) {
        if (!allowed) {
            return Platform.FOREVER;
        }
        long overtime = Math.max(since + graceNanos - now, failedAt + OVERTIME_PAUSE_NANOS - now);
        return Math.min(backoff.nanosUntilDue(now), restarts ? overtime : Platform.FOREVER);
    }

    long nanosLeft(long now) {
        return giveUpAt - now;
    }

    /** The reason for giving up. */
    Reason failure() {
        String message = survives
                ? cause.message() + ", and no successor had a majority of the players within "
                        + Durations.describe(2 * graceNanos) + refusal
                : cause.message() + ", and could not get back within " + Durations.describe(graceNanos);
        return Reasons.of(cause.kind(), message, cause.cause().orElse(null));
    }
}
