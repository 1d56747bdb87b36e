package dev.waystation.examples.skirmish.rules;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** A battle as bytes, for the network and for saves: {@code SKIR}, the format version, world, state and a CRC-32. */
public final class Snapshot {
    public static final int MAX_BYTES = World.BYTES + 4096;

    private static final int MAGIC = 0x534B4952;
    private static final int VERSION = 1;
    private static final int FRAME_BYTES = 3 * Integer.BYTES;

    private Snapshot() {}

    public static byte[] of(Battle battle) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(MAX_BYTES);
        DataOutputStream out = new DataOutputStream(bytes);
        try {
            out.writeInt(MAGIC);
            out.writeInt(VERSION);
            battle.world().write(out);
            battle.writeWithoutWorld(out);
            out.writeInt(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] snapshot = bytes.toByteArray();
        ByteBuffer.wrap(snapshot).putInt(crcOffset(snapshot), crc(snapshot));
        return snapshot;
    }

    public static Battle read(byte[] snapshot) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(snapshot));
        if (snapshot.length < FRAME_BYTES || in.readInt() != MAGIC) {
            throw new IOException("it is not a game of Skirmish");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("it has format " + version + ", and this Skirmish reads format " + VERSION);
        }
        if (ByteBuffer.wrap(snapshot).getInt(crcOffset(snapshot)) != crc(snapshot)) {
            throw new IOException("it is damaged or cut short");
        }
        return Battle.read(World.read(in), in);
    }

    private static int crcOffset(byte[] snapshot) {
        return snapshot.length - Integer.BYTES;
    }

    private static int crc(byte[] snapshot) {
        CRC32 crc = new CRC32();
        crc.update(snapshot, 0, crcOffset(snapshot));
        return (int) crc.getValue();
    }
}
