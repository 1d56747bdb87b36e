package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.transport.KnownPlayer;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everyone who has ever joined: their presence as the others are told it, and when they were last seen. Guarded by the
 * registry's lock.
 */
final class PresenceTable {
    /** One owner. */
    static final class Row {
        private final int index;
        private Presence presence;
        private int member;
        private boolean removed;
        private byte[] presenceLine = {};
        CraftReport.Rendezvous rendezvous = CraftReport.Rendezvous.NONE;
        Instant seenAt = Instant.EPOCH;

        @Nullable
        Instant clock;

        private Row(int index, Presence presence) {
            this.index = index;
            this.presence = presence;
        }

        Presence presence() {
            return presence;
        }

        KnownPlayer player() {
            Status status = presence.status() == Status.FORGOTTEN ? Status.OFFLINE : presence.status();
            return new KnownPlayer(presence.handle(), new Sighting(presence.owner(), status, seenAt, clock));
        }
    }

    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Row> byOwner = new HashMap<>();
    private final List<Reader> readers = new ArrayList<>();

    List<Row> rows() {
        return rows.stream().filter(row -> !row.removed).toList();
    }

    @Nullable
    Row row(String owner) {
        Row row = byOwner.get(owner);
        return row == null || row.removed ? null : row;
    }

    /** The row keeps its place, to tell the readers, and for if the owner comes back. */
    void remove(String owner) {
        Row row = row(owner);
        if (row != null) {
            post(new Presence(owner, "", Status.FORGOTTEN), 0);
            row.removed = true;
            row.seenAt = Instant.EPOCH;
            row.clock = null;
        }
    }

    /** Posts a presence, with the member that is that owner or 0, unless it says nothing new. */
    void post(Presence presence, int member) {
        Row row = byOwner.get(presence.owner());
        if (row == null) {
            row = new Row(rows.size(), presence);
            rows.add(row);
            byOwner.put(presence.owner(), row);
        } else if (row.presence.equals(presence) && row.member == member && !row.removed) {
            return;
        }
        row.presence = presence;
        row.member = member;
        row.removed = false;
        row.presenceLine = Wire.encode(presence, member);
        for (Reader reader : readers) {
            reader.mark(row);
        }
    }

    /** Starts with everyone on the roster unread. */
    Reader follow(Row self) {
        Reader reader = new Reader(self.index);
        rows().forEach(reader::mark);
        readers.add(reader);
        return reader;
    }

    /** One bit for each owner, however far its player falls behind. */
    final class Reader {
        private final int self;
        private final BitSet unread = new BitSet();

        private Reader(int self) {
            this.self = self;
        }

        boolean hasNext() {
            return !unread.isEmpty();
        }

        byte[] next() {
            int index = unread.nextSetBit(0);
            unread.clear(index);
            return rows.get(index).presenceLine;
        }

        void close() {
            readers.remove(this);
        }

        private void mark(Row row) {
            if (row.index != self) {
                unread.set(row.index);
            }
        }
    }
}
