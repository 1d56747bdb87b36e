package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import java.util.Arrays;
import java.util.Objects;

/**
 * Finds out how far all members of a session have received its order, so that they can drop that from their logs. One mark is
 * under way at a time, and the next says that it has arrived.
 */
final class StableMark {
    /** What a log may hold. Beyond it senders wait for members who are reading, and the others stop counting. */
    static final long LOG_BYTES = 4 << 20;

    /** What an entry of a log takes besides its frame. */
    private static final int ENTRY_BYTES = 64;

    private static final long INTERVAL_BYTES = 256 * 1024;
    private static final long INTERVAL_NANOS = SECONDS.toNanos(1);

    private final LoopState loop;
    private long number;
    private long markedAt;
    private long bytesBefore;
    private long bytesAfter;

    StableMark(LoopState loop) {
        this.loop = loop;
        this.markedAt = loop.now();
    }

    /** Of the latest mark, or 0. */
    long number() {
        return number;
    }

    /** Whether the logs hold anything but marks. */
    boolean isPending() {
        return bytesBefore + bytesAfter > 0;
    }

    void count(long bytes) {
        bytesAfter += ENTRY_BYTES + bytes;
        if (bytesBefore + bytesAfter > LOG_BYTES && loop.sender() != null) {
            holdBack(Objects.requireNonNull(loop.sender()));
        }
    }

    /**
     * Returns whether the next mark is to be sent.
     *
     * @param waitsForNobody whether the session lets no reader set its pace
     */
    boolean tick(Player[] members, boolean waitsForNobody) {
        long bytes = bytesBefore + bytesAfter;
        if (bytes == 0 || (bytes < INTERVAL_BYTES && !loop.hasPassed(markedAt + INTERVAL_NANOS))) {
            return false;
        }
        boolean arrived = true;
        for (Player member : members) {
            Journal.Entry entry = member.entry();
            if (Journal.hasReceived(member, entry.markEnd, loop)) {
                entry.holdsMark = true;
            } else {
                boolean reads = !member.away && !member.link().backpressure.hasStalled(loop);
                entry.holdsMark &= bytes <= LOG_BYTES || (reads && !waitsForNobody);
                arrived &= !entry.holdsMark;
            }
        }
        if ((arrived ? bytesAfter : bytes) > LOG_BYTES) {
            Arrays.stream(members).forEach(member -> holdBack(member.link()));
        }
        return arrived;
    }

    /** The next mark has just been queued. */
    void moveTo(long next, Player[] members) {
        number = next;
        markedAt = loop.now();
        bytesBefore = bytesAfter;
        bytesAfter = 0;
        for (Player member : members) {
            member.entry().markEnd = member.link().backlog.end();
        }
    }

    /** Until after the next tick, which renews it if need be. */
    private void holdBack(PlayerLink sender) {
        if (sender.isServed()) {
            sender.backpressure.slowUntil(loop.now() + LoopState.TICK_NANOS * 3 / 2);
            loop.timed.add(sender);
        }
    }
}
