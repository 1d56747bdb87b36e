package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.internal.wire.StreamRecords;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reports for all who keep up. Each frame is built once, and the router copies it to every follower. A follower who falls
 * behind goes back to batches of their own, in which newer reports replace older ones. Guarded by the registry's lock.
 */
final class ReportStream {
    /** Each frame costs the router a write for each follower, so the pause between two grows with them. */
    private static final long GAP_NANOS_PER_FOLLOWER = MICROSECONDS.toNanos(150);

    private static final long RECEIPT_NANOS = MILLISECONDS.toNanos(250);
    private static final int RECEIPT_EVERY_BYTES = 64 << 10;
    private static final int PART_OVERHEAD = 2 + Wire.RECEIPT_BYTES;

    /** An owner's latest report that has not been in a frame. It is whole if any since the last has changed the fleet's shape. */
    private record Unsent(CraftReport report, boolean whole) {}

    private final ReportCache cache;
    private final Map<String, CraftReport> latest = new HashMap<>();
    private final Map<String, Unsent> unsent = new LinkedHashMap<>();
    private final Set<PlayerSession> followers = new LinkedHashSet<>();
    private final ByteBuffer frame = ByteBuffer.allocate(Wire.FULL_FRAME_BYTES + Wire.MAX_REPORT_BYTES + Long.BYTES);
    private final SecureRandom receipts = new SecureRandom();
    private long sentAt;
    private long sentBytes;
    private StreamCursor.@Nullable Receipt lastReceipt;

    ReportStream(ReportCache cache, long now) {
        this.cache = cache;
        this.sentAt = now;
    }

    /** The report must be in the cache. */
    void add(CraftReport report) {
        CraftReport before = latest.put(report.owner(), report);
        Unsent waiting = unsent.get(report.owner());
        boolean whole =
                before == null || (waiting != null && waiting.whole) || !StreamRecords.haveOneShape(before, report);
        unsent.put(report.owner(), new Unsent(report, whole));
    }

    void forget(String owner) {
        latest.remove(owner);
        unsent.remove(owner);
    }

    /** The player must have been sent every owner's latest report, since deltas build on those. */
    void follow(PlayerSession player, long now) {
        followers.add(player);
        player.downlink.cursor.started(now);
    }

    void remove(PlayerSession player) {
        followers.remove(player);
    }

    /** Sends a frame if one is due, and returns the nanoseconds until the next is. */
    long send(long now) {
        if (followers.isEmpty()) {
            unsent.clear();
        }
        long wait = sentAt + followers.size() * GAP_NANOS_PER_FOLLOWER - now;
        if (unsent.isEmpty() || wait > 0) {
            return unsent.isEmpty() ? Long.MAX_VALUE : wait;
        }
        Session<byte[]> session = followers.iterator().next().connection.session;
        if (session.queuedBytes() > BatchScheduler.MAX_QUEUED_BYTES) {
            return BatchScheduler.BACKED_UP_NANOS;
        }
        followers.removeIf(player -> player.downlink.cursor.stopsIfBehind(sentBytes, now));
        String onlyOwner = unsent.size() == 1 ? unsent.keySet().iterator().next() : null;
        List<PlayerSession> recipients = followers.stream()
                .filter(player -> !player.owner.equals(onlyOwner))
                .toList();
        fillFrame();
        if (!recipients.isEmpty()) {
            sendFrame(session, recipients, now);
        }
        return unsent.isEmpty() ? Long.MAX_VALUE : followers.size() * GAP_NANOS_PER_FOLLOWER;
    }

    private void fillFrame() {
        frame.clear();
        for (Iterator<Unsent> next = unsent.values().iterator();
                next.hasNext() && frame.position() < Wire.FULL_FRAME_BYTES; ) {
            Unsent waiting = next.next();
            next.remove();
            if (waiting.whole) {
                StreamRecords.putWhole(frame, cache.lineOf(waiting.report));
            } else {
                StreamRecords.putDelta(frame, waiting.report);
            }
        }
        frame.flip();
    }

    private void sendFrame(Session<byte[]> session, List<PlayerSession> recipients, long now) {
        sentAt = now;
        sentBytes += frame.remaining();
        long receipt = 0;
        if (lastReceipt == null
                || now - lastReceipt.sentAt() >= RECEIPT_NANOS
                || sentBytes - lastReceipt.position() >= RECEIPT_EVERY_BYTES) {
            receipt = receipts.nextLong() | 1;
            lastReceipt = new StreamCursor.Receipt(receipt, now, sentBytes);
        }
        List<Integer> members =
                recipients.stream().map(player -> player.connection.member).toList();
        int room = Math.min(Wire.MAX_BATCH_BYTES, session.maxMessageBytes()) - PART_OVERHEAD;
        while (frame.hasRemaining()) {
            if (session.send(members, nextPart(room, receipt)) == SendResult.QUEUE_FULL) {
                // Their batches have all that this frame had.
                followers.forEach(player -> player.downlink.cursor.stop());
                followers.clear();
                return;
            }
        }
        if (receipt != 0) {
            for (PlayerSession player : recipients) {
                player.downlink.cursor.expect(lastReceipt);
            }
        }
    }

    private byte[] nextPart(int room, long receipt) {
        int length = Math.min(room, frame.remaining());
        boolean last = length == frame.remaining();
        ByteBuffer part = ByteBuffer.allocate(2 + length + (last ? Wire.RECEIPT_BYTES : 0));
        part.put(Wire.STREAM).put((byte) ((frame.position() == 0 ? Wire.FIRST_PART : 0) | (last ? Wire.LAST_PART : 0)));
        part.put(frame.slice(frame.position(), length));
        frame.position(frame.position() + length);
        return (last ? part.putLong(receipt) : part).array();
    }
}
