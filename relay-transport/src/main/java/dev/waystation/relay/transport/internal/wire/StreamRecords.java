package dev.waystation.relay.transport.internal.wire;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.transport.internal.json.Json;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records in a frame of the stream. A report that only carries its fleet on through time goes as a delta, which has the
 * clock and each craft's motion in binary and is a fifth of the size. Any other goes whole, as its line of JSON.
 */
public final class StreamRecords {
    private static final byte WHOLE = 0;
    private static final byte DELTA = 1;
    private static final int OWNER_BYTES = 32;

    private StreamRecords() {}

    /** Whether two reports differ in nothing but what a delta has. */
    public static boolean haveOneShape(CraftReport one, CraftReport other) {
        if (one.crafts().size() != other.crafts().size()
                || one.activeCraftId() != other.activeCraftId()
                || one.paused() != other.paused()
                || !one.rendezvous().equals(other.rendezvous())
                || !one.wish().equals(other.wish())) {
            return false;
        }
        for (int slot = 0; slot < one.crafts().size(); slot++) {
            CraftState craft = other.crafts().get(slot);
            if (!moved(one.crafts().get(slot), craft.r(), craft.v(), craft.extra())
                    .equals(craft)) {
                return false;
            }
        }
        return true;
    }

    public static void putWhole(ByteBuffer frame, byte[] line) {
        frame.put(WHOLE).putInt(line.length).put(line);
    }

    /** The owner must be a fingerprint. A delta is never longer than the report's line. */
    public static void putDelta(ByteBuffer frame, CraftReport report) {
        int start = frame.put(DELTA).putInt(0).position();
        frame.put(HexFormat.of().parseHex(report.owner()));
        Instant time = report.subspaceTime();
        frame.putLong(time.getEpochSecond()).putInt(time.getNano()).putDouble(report.effWarp());
        for (CraftState craft : report.crafts()) {
            for (Vec3 vector : List.of(craft.r(), craft.v())) {
                frame.putDouble(vector.x()).putDouble(vector.y()).putDouble(vector.z());
            }
            frame.putShort((short) craft.extra().size()).put(craft.extra().toArray());
        }
        frame.putInt(start - Integer.BYTES, frame.position() - start);
    }

    /**
     * Reads a whole frame, and leaves out the reader's own reports.
     *
     * @param latest each other owner's last report on this connection, which it keeps up to date
     */
    public static List<HubLine> read(ByteBuffer frame, String reader, Map<String, CraftReport> latest)
            throws IOException {
        List<HubLine> lines = new ArrayList<>();
        try {
            while (frame.hasRemaining()) {
                byte kind = frame.get();
                int length = frame.getInt();
                ByteBuffer record = frame.slice(frame.position(), length);
                frame.position(frame.position() + length);
                CraftReport report = kind == DELTA ? readDelta(record, reader, latest) : readWhole(record);
                if (report != null && !report.owner().equals(reader)) {
                    latest.put(report.owner(), report);
                    lines.add(new HubLine.ReportLine(report));
                }
            }
            return lines;
        } catch (BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | DateTimeException
                | ArithmeticException e) {
            throw new IOException("a frame of reports is malformed", e);
        }
    }

    private static CraftReport readWhole(ByteBuffer record) throws IOException {
        if (Json.read(take(record, record.remaining()), HubLine.class) instanceof HubLine.ReportLine line) {
            return line.report();
        }
        throw new ProtocolException("a frame holds something other than reports");
    }

    private static @Nullable CraftReport readDelta(ByteBuffer record, String reader, Map<String, CraftReport> latest)
            throws IOException {
        String owner = HexFormat.of().formatHex(take(record, OWNER_BYTES));
        if (owner.equals(reader)) {
            return null;
        }
        CraftReport base = latest.get(owner);
        if (base == null) {
            throw new ProtocolException("a delta came before its owner's report");
        }
        Instant time = Instant.ofEpochSecond(record.getLong(), record.getInt());
        double warp = record.getDouble();
        List<CraftState> crafts = new ArrayList<>(base.crafts().size());
        for (CraftState craft : base.crafts()) {
            crafts.add(moved(
                    craft,
                    readVector(record),
                    readVector(record),
                    GameBytes.of(take(record, Short.toUnsignedInt(record.getShort())))));
        }
        return new CraftReport(
                base.owner(), time, crafts, base.activeCraftId(), warp, base.paused(), base.rendezvous(), base.wish());
    }

    private static CraftState moved(CraftState craft, Vec3 r, Vec3 v, GameBytes extra) {
        return new CraftState(
                craft.id(), craft.name(), craft.glyph(), craft.system(), craft.primary(), r, v, craft.landed(), extra);
    }

    private static Vec3 readVector(ByteBuffer record) {
        return new Vec3(record.getDouble(), record.getDouble(), record.getDouble());
    }

    private static byte[] take(ByteBuffer record, int length) {
        byte[] bytes = new byte[length];
        record.get(bytes);
        return bytes;
    }
}
