package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.relay.transport.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides when each player's next batch leaves, and when they may follow the stream instead. Guarded by the registry's lock. */
final class BatchScheduler {
    /** The pause between a player's batches grows with the players, which bounds the hub's batches a second. */
    private static final long GAP_NANOS_PER_PLAYER = MICROSECONDS.toNanos(100);

    /** Beyond this the hub's own line is the slow one, and news is better kept where it can still be replaced. */
    static final int MAX_QUEUED_BYTES = 1 << 20;

    static final long BACKED_UP_NANOS = MILLISECONDS.toNanos(2);

    /** Whoever has waited longest comes first. */
    private final Set<PlayerSession> players = new LinkedHashSet<>();

    private final List<PlayerSession> served = new ArrayList<>();
    private final ByteBuffer scratch = ByteBuffer.allocate(Wire.MAX_BATCH_BYTES);
    private final SecureRandom receipts = new SecureRandom();

    private final ReportStream stream;

    BatchScheduler(ReportStream stream) {
        this.stream = stream;
    }

    void add(PlayerSession player) {
        players.add(player);
    }

    void remove(PlayerSession player) {
        players.remove(player);
        stream.remove(player);
        player.downlink.close();
    }

    /** Returns the nanoseconds until another batch is due, if nothing else happens. */
    long send(long now) {
        long gap = players.size() * GAP_NANOS_PER_PLAYER;
        long soonest = Long.MAX_VALUE;
        for (PlayerSession player : players) {
            if (!player.downlink.canSend()) {
                followIfAble(player, now);
                continue;
            }
            long wait = player.downlink.isUrgent() ? 0 : player.batchSentAt + gap - now;
            if (wait > 0) {
                soonest = Math.min(soonest, wait);
            } else if (player.connection.session.queuedBytes() > MAX_QUEUED_BYTES) {
                soonest = Math.min(soonest, BACKED_UP_NANOS);
                break;
            } else {
                scratch.clear().limit(Math.min(scratch.capacity(), player.connection.session.maxMessageBytes()));
                player.connection.send(player.downlink.nextBatch(scratch, receipts.nextLong()));
                player.batchSentAt = now;
                served.add(player);
                followIfAble(player, now);
            }
        }
        for (PlayerSession player : served) {
            players.remove(player);
            players.add(player);
        }
        served.clear();
        return Math.min(soonest, stream.send(now));
    }

    private void followIfAble(PlayerSession player, long now) {
        if (player.readsLevel2
                && player.downlink.cursor.mayStart(player.roundTripNanos, now)
                && player.downlink.isCaughtUp()) {
            stream.follow(player, now);
        }
    }
}
