package dev.waystation.protocol.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Keeps the lane's values out of a link that is not moving. Once written they cannot be replaced, and a kernel would take
 * minutes of them. So writing stops when an acknowledgement is overdue.
 */
public final class LinkWindow {
    /** One direction of a link, in its positions. */
    public interface Outgoing {
        long end();

        long sent();

        /** For a link without heartbeats, the same as {@link #sent}. */
        long acknowledged();

        /** Negative if it is not known. */
        long roundTripNanos();

        void askForAcknowledgement();
    }

    private static final int MAX_UNSENT_BYTES = 32 * 1024;
    private static final long ASK_PERIOD_NANOS = MILLISECONDS.toNanos(100);
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(400);

    /** A round trip that was measured across a stall says nothing about the line. */
    private static final long MAX_ROUND_TRIP_NANOS = SECONDS.toNanos(1);

    private long last = Long.MIN_VALUE;
    private long awaited = Long.MIN_VALUE;
    private long awaitedSince;
    private long askedAt;
    private int unsentBytes;

    public boolean hasRoom(Outgoing link, long now) {
        if (link.sent() >= last) {
            unsentBytes = 0;
        }
        long patience = PATIENCE_NANOS + Math.min(link.roundTripNanos(), MAX_ROUND_TRIP_NANOS);
        return unsentBytes < MAX_UNSENT_BYTES && (link.acknowledged() >= awaited || now - awaitedSince < patience);
    }

    /** Counts bytes that have just been added to the end of the link. */
    public void wrote(Outgoing link, int bytes) {
        unsentBytes += bytes;
        last = link.end();
    }

    /** To be called after writing, and again and again while it returns true: then something is not acknowledged. */
    public boolean follow(Outgoing link, long now) {
        if (link.acknowledged() >= last) {
            return false;
        }
        if (link.acknowledged() >= awaited) {
            awaited = last;
            awaitedSince = now;
            askedAt = now;
        } else if (now - askedAt >= ASK_PERIOD_NANOS) {
            askedAt = now;
            link.askForAcknowledgement();
        }
        return true;
    }
}
