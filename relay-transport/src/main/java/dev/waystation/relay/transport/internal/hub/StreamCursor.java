package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Deque;

/** Whether one player follows the {@link ReportStream}, and how far they have shown that they have read it. */
final class StreamCursor {
    private static final long MAX_LAG_NANOS = SECONDS.toNanos(1);
    private static final int MAX_LAG_BYTES = 512 << 10;

    /** A line that is a little too slow would otherwise fall a second behind again and again. */
    private static final long FIRST_REST_NANOS = SECONDS.toNanos(10);

    private static final long LONGEST_REST_NANOS = SECONDS.toNanos(160);

    /** The position is the number of the stream's bytes up to the end of its frame. */
    record Receipt(long value, long sentAt, long position) {}

    /** Bounded, since a follower who leaves these unanswered stops being one. */
    private final Deque<Receipt> expected = new ArrayDeque<>();

    private boolean following;
    private long changedAt;
    private long restNanos;

    boolean isFollowing() {
        return following;
    }

    /** Whether a player whose last batch took this long to acknowledge may start. */
    boolean mayStart(long roundTripNanos, long now) {
        return !following
                && expected.isEmpty()
                && roundTripNanos <= MAX_LAG_NANOS / 2
                && (restNanos == 0 || now - changedAt >= restNanos);
    }

    void started(long now) {
        following = true;
        changedAt = now;
    }

    void stop() {
        following = false;
    }

    void expect(Receipt receipt) {
        expected.add(receipt);
    }

    /** Returns whether that was the oldest receipt which is due. */
    boolean acknowledge(long receipt) {
        return !expected.isEmpty() && expected.remove().value == receipt;
    }

    boolean stopsIfBehind(long streamPosition, long now) {
        Receipt oldest = expected.peek();
        if (oldest != null
                && (now - oldest.sentAt > MAX_LAG_NANOS || streamPosition - oldest.position > MAX_LAG_BYTES)) {
            boolean keptUpForLong = now - changedAt > LONGEST_REST_NANOS;
            restNanos = keptUpForLong
                    ? FIRST_REST_NANOS
                    : Math.max(FIRST_REST_NANOS, Math.min(2 * restNanos, LONGEST_REST_NANOS));
            changedAt = now;
            following = false;
        }
        return !following;
    }
}
