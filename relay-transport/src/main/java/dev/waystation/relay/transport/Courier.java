package dev.waystation.relay.transport;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides when each player's next batch leaves. Guarded by the switchboard's lock. */
final class Courier {
    /** The pause between a player's batches grows with the players, which bounds the hub's batches a second. */
    private static final long GAP_NANOS_PER_PLAYER = MICROSECONDS.toNanos(100);

    /** Beyond this the hub's own line is the slow one, and news is better kept where it can still be replaced. */
    private static final int MAX_QUEUED_BYTES = 1 << 20;

    private static final long BACKED_UP_NANOS = MILLISECONDS.toNanos(2);

    /** Whoever has waited longest comes first. */
    private final Set<Seat> seats = new LinkedHashSet<>();

    private final List<Seat> served = new ArrayList<>();
    private final ByteBuffer scratch = ByteBuffer.allocate(Wire.MAX_BATCH_BYTES);
    private final SecureRandom receipts = new SecureRandom();

    void add(Seat seat) {
        seats.add(seat);
    }

    void remove(Seat seat) {
        seats.remove(seat);
        seat.feed.close();
    }

    /** Returns the nanoseconds until another batch is due, if nothing else happens. */
    long send(long now) {
        long gap = seats.size() * GAP_NANOS_PER_PLAYER;
        long soonest = Long.MAX_VALUE;
        for (Seat seat : seats) {
            if (!seat.feed.canSend()) {
                continue;
            }
            long wait = seat.feed.isUrgent() ? 0 : seat.batchSentAt + gap - now;
            if (wait > 0) {
                soonest = Math.min(soonest, wait);
            } else if (seat.caller.session.queuedBytes() > MAX_QUEUED_BYTES) {
                soonest = Math.min(soonest, BACKED_UP_NANOS);
                break;
            } else {
                scratch.clear().limit(Math.min(scratch.capacity(), seat.caller.session.maxMessageBytes()));
                seat.caller.send(seat.feed.nextBatch(scratch, receipts.nextLong()));
                seat.batchSentAt = now;
                served.add(seat);
            }
        }
        for (Seat seat : served) {
            seats.remove(seat);
            seats.add(seat);
        }
        served.clear();
        return soonest;
    }
}
