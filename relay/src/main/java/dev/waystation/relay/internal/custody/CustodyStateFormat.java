package dev.waystation.relay.internal.custody;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.SaveManifest.SavedDock;
import dev.waystation.relay.Chip;
import dev.waystation.relay.internal.custody.CustodyState.Held;
import dev.waystation.relay.internal.custody.CustodyState.Pair;
import dev.waystation.relay.internal.custody.CustodyState.Pending;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The bytes that a game saves for the relay: a version, the fields and a checksum. Version 2 adds to the end of version 1. */
public final class CustodyStateFormat {
    private static final int VERSION = 2;

    private CustodyStateFormat() {}

    public static byte[] encode(CustodyState state) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeByte(VERSION);
        out.writeLong(state.settledMove);
        out.writeInt(state.held.size());
        for (Map.Entry<Long, Held> entry : state.held.entrySet()) {
            out.writeLong(entry.getKey());
            out.writeLong(entry.getValue().epoch());
            out.writeLong(entry.getValue().stackId());
        }
        out.writeBoolean(state.pending != null);
        if (state.pending != null) {
            write(out, state.pending);
        }
        writeVersion2(out, state);
        out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    /** No bytes at all are a new game. */
    public static CustodyState decode(byte[] bytes) {
        CustodyState state = new CustodyState();
        if (bytes.length == 0) {
            state.newGame = true;
            return state;
        }
        if (bytes[0] < 1 || bytes[0] > VERSION) {
            throw new IllegalArgumentException("the saved relay state has version " + bytes[0]
                    + ", and this library reads up to version " + VERSION);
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
            if (bytes[0] == 1) {
                state.lastOmitted = state.settledMove;
            } else {
                readVersion2(in, state);
            }
            return state;
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "the saved relay state is damaged; give back exactly the bytes of the last checkpoint", e);
        }
    }

    private static void writeVersion2(DataOutputStream out, CustodyState state) throws IOException {
        out.writeUTF(state.owner);
        out.writeUTF(state.world);
        out.writeBoolean(state.newGame);
        out.writeLong(state.moveFloor);
        out.writeLong(state.lastOmitted);
        out.writeBoolean(state.pendingDock != null);
        if (state.pendingDock != null) {
            write(out, state.pendingDock);
        }
        out.writeInt(state.history.size());
        for (SavedDock dock : state.history.values()) {
            write(out, dock.record());
            out.writeLong(dock.move());
            out.writeUTF(dock.kind().name());
        }
        out.writeInt(state.arrivals.size());
        for (Map.Entry<Pair, Instant> arrival : state.arrivals.entrySet()) {
            write(out, arrival.getKey());
            write(out, arrival.getValue());
        }
        out.writeInt(state.latches.size());
        for (Pair pair : state.latches) {
            write(out, pair);
        }
    }

    private static void readVersion2(DataInputStream in, CustodyState state) throws IOException {
        state.owner = in.readUTF();
        state.world = in.readUTF();
        state.newGame = in.readBoolean();
        state.moveFloor = in.readLong();
        state.lastOmitted = in.readLong();
        state.pendingDock = in.readBoolean() ? readRecord(in) : null;
        for (int left = in.readInt(); left > 0; left--) {
            SavedDock dock = new SavedDock(readRecord(in), in.readLong(), Move.Kind.valueOf(in.readUTF()));
            state.history.put(dock.record().id(), dock);
        }
        for (int left = in.readInt(); left > 0; left--) {
            state.arrivals.put(readPair(in), readTime(in));
        }
        for (int left = in.readInt(); left > 0; left--) {
            state.latches.add(readPair(in));
        }
    }

    private static void write(DataOutputStream out, Pending pending) throws IOException {
        Move move = pending.move();
        out.writeLong(move.id());
        out.writeUTF(move.kind().name());
        out.writeLong(move.dockId());
        out.writeLong(move.epoch());
        out.writeLong(move.craftId());
        write(out, move.cargo());
        out.writeLong(pending.undoRemove());
        write(out, pending.undoRestore());
        Chip chip = pending.chip();
        out.writeBoolean(chip != null);
        if (chip != null) {
            out.writeUTF(chip.kind().name());
            out.writeUTF(chip.handle());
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
            write(out, cargo.at());
            out.writeUTF(cargo.packedBy());
        }
    }

    private static @Nullable Cargo readCargo(DataInputStream in) throws IOException {
        int size = in.readInt();
        return size < 0 ? null : new Cargo(GameBytes.of(in.readNBytes(size)), readTime(in), in.readUTF());
    }

    private static void write(DataOutputStream out, DockRecord record) throws IOException {
        out.writeLong(record.id());
        for (Party party : List.of(record.owner(), record.guest())) {
            out.writeUTF(party.player());
            out.writeUTF(party.handle());
            out.writeLong(party.craftId());
        }
        out.writeLong(record.stackId());
        out.writeInt(record.phase().code());
        out.writeLong(record.epoch());
    }

    private static DockRecord readRecord(DataInputStream in) throws IOException {
        return new DockRecord(
                in.readLong(),
                new Party(in.readUTF(), in.readUTF(), in.readLong()),
                new Party(in.readUTF(), in.readUTF(), in.readLong()),
                in.readLong(),
                new DockPhase(in.readInt()),
                in.readLong());
    }

    private static void write(DataOutputStream out, Pair pair) throws IOException {
        out.writeLong(pair.craftId());
        out.writeUTF(pair.owner());
        out.writeLong(pair.ownersCraftId());
    }

    private static Pair readPair(DataInputStream in) throws IOException {
        return new Pair(in.readLong(), in.readUTF(), in.readLong());
    }

    private static void write(DataOutputStream out, Instant time) throws IOException {
        out.writeLong(time.getEpochSecond());
        out.writeInt(time.getNano());
    }

    private static Instant readTime(DataInputStream in) throws IOException {
        return Instant.ofEpochSecond(in.readLong(), in.readInt());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
