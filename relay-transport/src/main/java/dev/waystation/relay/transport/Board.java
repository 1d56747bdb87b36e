package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every player is told: each owner's presence and latest report, encoded once. It is kept apart from the relay's
 * hub, whose one lock is held through every write to the disk.
 */
final class Board {
    static final int MAX_REPORTS_BYTES = 32 << 20;
    /** A report up to this size is taken even when the rest have used up the bound. */
    static final int SMALL_REPORT_BYTES = 16 << 10;

    private static final byte[] NOTHING = {};

    /** One owner. */
    static final class Row {
        private final int index;
        private Presence presence;
        private int member;
        private byte[] presenceLine = NOTHING;
        private byte[] reportLine = NOTHING;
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
    private long reportsBytes;

    List<Row> rows() {
        return rows;
    }

    @Nullable
    Row row(String owner) {
        return byOwner.get(owner);
    }

    /** Posts a presence, with the member that is that owner or 0, unless it says nothing new. */
    void post(Presence presence, int member) {
        Row row = byOwner.get(presence.owner());
        if (row == null) {
            row = new Row(rows.size(), presence);
            rows.add(row);
            byOwner.put(presence.owner(), row);
        } else if (row.presence.equals(presence) && row.member == member) {
            return;
        }
        row.presence = presence;
        row.member = member;
        row.presenceLine = Wire.encode(presence, member);
        for (Reader reader : readers) {
            reader.mark(reader.presences, row);
        }
    }

    /** Returns false, having changed nothing, if there is no room for the report. */
    boolean post(Row row, CraftReport report) {
        byte[] line = Wire.encode(new HubMessage.Report(report));
        long bytes = reportsBytes - row.reportLine.length + line.length;
        if (line.length > (bytes > MAX_REPORTS_BYTES ? SMALL_REPORT_BYTES : Wire.MAX_REPORT_BYTES)) {
            return false;
        }
        reportsBytes = bytes;
        row.reportLine = line;
        row.clock = report.subspaceTime();
        row.rendezvous = report.rendezvous();
        for (Reader reader : readers) {
            reader.mark(reader.reports, row);
        }
        return true;
    }

    /** Starts with everything on the board. */
    Reader follow(Row self) {
        Reader reader = new Reader(self.index);
        for (Row row : rows) {
            reader.mark(reader.presences, row);
            if (row.reportLine.length > 0) {
                reader.mark(reader.reports, row);
            }
        }
        readers.add(reader);
        return reader;
    }

    /** Two bits for each owner, however far its player falls behind. */
    final class Reader {
        private final int self;
        private final BitSet presences = new BitSet();
        private final BitSet reports = new BitSet();
        private int turn;

        private Reader(int self) {
            this.self = self;
        }

        boolean hasNext() {
            return !presences.isEmpty() || !reports.isEmpty();
        }

        /** Owners take turns, so that a slow reader sees the quiet ones as well as the busy. */
        byte[] next() {
            if (!presences.isEmpty()) {
                return take(presences, presences.nextSetBit(0)).presenceLine;
            }
            int index = reports.nextSetBit(turn);
            Row row = take(reports, index >= 0 ? index : reports.nextSetBit(0));
            turn = row.index + 1;
            return row.reportLine;
        }

        void close() {
            readers.remove(this);
        }

        private void mark(BitSet unread, Row row) {
            if (row.index != self) {
                unread.set(row.index);
            }
        }

        private Row take(BitSet unread, int index) {
            unread.clear(index);
            return rows.get(index);
        }
    }
}
