package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.internal.transport.TransportLink;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the hub has for one player. Only one batch is on its way at a time, and what comes meanwhile replaces what it
 * outdates. The receipt is random and comes last, so a player cannot ask for more without having read it all. While the player follows the stream, their
 * batches have no reports; those go on being marked as unread, for when they stop.
 */
final class Downlink {
    /** Where the news for everyone comes from, once the player's hello has been accepted. */
    private record Sources(PresenceTable.Reader presences, TransportLink reports, ReportCache cache) {}

    final StreamCursor cursor = new StreamCursor();

    private @Nullable Sources news;
    private @Nullable HubMessage reply;
    private HubMessage.@Nullable Docks docks;
    private HubMessage.@Nullable DockNews dockNews;
    private byte @Nullable [] announcement;
    private @Nullable String rejection;
    private byte @Nullable [] line;
    private int lineSent;
    private boolean awaitsAck;
    private long receipt;

    void follow(PresenceTable.Reader presences, TransportLink reports, ReportCache cache) {
        close();
        news = new Sources(presences, reports, cache);
    }

    void close() {
        if (news != null) {
            news.presences.close();
            news = null;
        }
    }

    void add(HubMessage message) {
        if (message instanceof HubMessage.Docks newer) {
            docks = newer;
        } else if (message instanceof HubMessage.DockNews newer) {
            dockNews = newer;
        } else {
            reply = message;
            if (docks != null
                    && message instanceof HubMessage.Answer answer
                    && answer.docks().revision() >= docks.revision()) {
                docks = null;
            }
        }
    }

    void announce(byte[] announcementLine) {
        announcement = announcementLine;
    }

    void reject(String words) {
        rejection = words;
    }

    /** Returns whether that was the receipt of the batch on its way, or the next of the stream's. */
    boolean acknowledge(byte[] ack) {
        if (Wire.is(Wire.STREAM_ACK, ack)) {
            return ack.length == 1 + Wire.RECEIPT_BYTES
                    && cursor.acknowledge(ByteBuffer.wrap(ack).getLong(1));
        }
        boolean fits = awaitsAck
                && ack.length == 1 + Wire.RECEIPT_BYTES
                && ByteBuffer.wrap(ack).getLong(1) == receipt;
        awaitsAck &= !fits;
        return fits;
    }

    boolean awaitsAck() {
        return awaitsAck;
    }

    boolean canSend() {
        return !awaitsAck && hasMore();
    }

    /** Whether the player waits for something other than the news that everyone gets. */
    boolean isUrgent() {
        return line != null
                || reply != null
                || docks != null
                || dockNews != null
                || announcement != null
                || rejection != null;
    }

    /** Fills no more than the scratch buffer holds. */
    byte[] nextBatch(ByteBuffer scratch, long newReceipt) {
        scratch.put(Wire.BATCH);
        while (scratch.remaining() > Wire.RECEIPT_BYTES && hasMore()) {
            byte[] bytes = line != null ? line : nextLine();
            int part = Math.min(bytes.length - lineSent, scratch.remaining() - Wire.RECEIPT_BYTES);
            scratch.put(bytes, lineSent, part);
            lineSent += part;
            line = bytes;
            if (lineSent == bytes.length && scratch.remaining() > Wire.RECEIPT_BYTES) {
                scratch.put((byte) '\n');
                line = null;
                lineSent = 0;
            }
        }
        awaitsAck = true;
        receipt = newReceipt;
        byte[] batch = new byte[scratch.putLong(newReceipt).position()];
        scratch.get(0, batch);
        return batch;
    }

    private boolean hasMore() {
        return isUrgent()
                || (news != null && (news.presences.hasNext() || (!cursor.isFollowing() && news.reports.hasReport())));
    }

    /** Whether the player's hello was accepted, and all that there is has been sent. */
    boolean isCaughtUp() {
        return news != null && !hasMore();
    }

    /** Encoded only now, so that asking for large docks again and again costs the hub no more than is read. */
    private byte[] nextLine() {
        byte[] next;
        if (reply != null) {
            next = Wire.encode(reply);
            reply = null;
        } else if (docks != null) {
            next = Wire.encode(docks);
            docks = null;
        } else if (dockNews != null) {
            next = Wire.encode(dockNews);
            dockNews = null;
        } else if (announcement != null) {
            next = announcement;
            announcement = null;
        } else if (rejection != null) {
            next = Wire.rejected(rejection);
            rejection = null;
        } else {
            // Reports are stored under the same lock as this runs, so what hasMore saw is still there.
            Sources sources = Objects.requireNonNull(news);
            next = sources.presences.hasNext()
                    ? sources.presences.next()
                    : sources.cache.lineOf(Objects.requireNonNull(sources.reports.pollReport()));
        }
        return next;
    }
}
