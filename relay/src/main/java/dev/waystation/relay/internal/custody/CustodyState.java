package dev.waystation.relay.internal.custody;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Move;
import dev.waystation.relay.Chip;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What a world's save must hold beside the world, and its stored form. */
public final class CustodyState {
    private static final int VERSION = 1;

    /** A shared stack that this world holds. Its id is 0 once it is known to be gone. */
    public record Held(long epoch, long stackId) {}

    /**
     * A move that awaits the hub's verdict, and how to take it back.
     *
     * @param undoRemove the craft to remove if it is rejected, or 0
     * @param undoRestore the craft to bring back if it is rejected
     * @param chip what to tell the player if it is accepted
     */
    public record Pending(
            Move move,
            long undoRemove,
            @Nullable Cargo undoRestore,
            @Nullable Chip chip) {}

    public final NavigableMap<Long, Held> held = new TreeMap<>();
    public long settledMove;

    @Nullable
    public Pending pending;

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeByte(VERSION);
        out.writeLong(settledMove);
        out.writeInt(held.size());
        for (Map.Entry<Long, Held> entry : held.entrySet()) {
            out.writeLong(entry.getKey());
            out.writeLong(entry.getValue().epoch);
            out.writeLong(entry.getValue().stackId);
        }
        out.writeBoolean(pending != null);
        if (pending != null) {
            write(out, pending);
        }
        out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    public static CustodyState decode(byte[] bytes) {
        CustodyState state = new CustodyState();
        if (bytes.length == 0) {
            return state;
        }
        if (bytes[0] != VERSION) {
            throw new IllegalArgumentException(
                    "the saved relay state has version " + bytes[0] + ", and this library reads version " + VERSION);
        }
        int end = bytes.length - Integer.BYTES;
        try {
            if (end < 1 || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes, end)) {
                throw new IOException("wrong checksum");
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 1, end - 1));
            state.settledMove = in.readLong();
            for (int left = in.readInt(); left > 0; left--) {
                state.held.put(in.readLong(), new Held(in.readLong(), in.readLong()));
            }
            state.pending = in.readBoolean() ? readPending(in, state.settledMove) : null;
            return state;
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "the saved relay state is damaged; give back exactly the bytes of the last checkpoint", e);
        }
    }

    private static void write(DataOutputStream out, Pending pending) throws IOException {
        Move move = pending.move;
        out.writeLong(move.id());
        out.writeUTF(move.kind().name());
        out.writeLong(move.dockId());
        out.writeLong(move.epoch());
        out.writeLong(move.craftId());
        write(out, move.cargo());
        out.writeLong(pending.undoRemove);
        write(out, pending.undoRestore);
        out.writeBoolean(pending.chip != null);
        if (pending.chip != null) {
            out.writeUTF(pending.chip.kind().name());
            out.writeUTF(pending.chip.handle());
        }
    }

    private static Pending readPending(DataInputStream in, long previous) throws IOException {
        Move move = new Move(
                in.readLong(),
                previous,
                Move.Kind.valueOf(in.readUTF()),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                readCargo(in));
        return new Pending(
                move,
                in.readLong(),
                readCargo(in),
                in.readBoolean() ? new Chip(Chip.Kind.valueOf(in.readUTF()), in.readUTF(), "") : null);
    }

    private static void write(DataOutputStream out, @Nullable Cargo cargo) throws IOException {
        out.writeInt(cargo == null ? -1 : cargo.craft().size());
        if (cargo != null) {
            out.write(cargo.craft().toArray());
            Instant at = cargo.at();
            out.writeLong(at.getEpochSecond());
            out.writeInt(at.getNano());
            out.writeUTF(cargo.packedBy());
        }
    }

    private static @Nullable Cargo readCargo(DataInputStream in) throws IOException {
        int size = in.readInt();
        return size < 0
                ? null
                : new Cargo(
                        GameBytes.of(in.readNBytes(size)),
                        Instant.ofEpochSecond(in.readLong(), in.readInt()),
                        in.readUTF());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
