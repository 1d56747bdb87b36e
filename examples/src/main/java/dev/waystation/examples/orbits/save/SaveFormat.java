package dev.waystation.examples.orbits.save;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.protocol.relay.GameBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** A save as bytes: a mark, a version, the clock, the fleet, the relay's state and a checksum. */
final class SaveFormat {
    static final int MAX_BYTES = 4 << 20;

    private static final int MARK = 0x4F524253; // "ORBS"
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private SaveFormat() {}

    static byte[] encode(Save save) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(MARK);
        out.writeInt(VERSION);
        Instant time = save.time();
        out.writeLong(time.getEpochSecond());
        out.writeInt(time.getNano());
        out.writeInt(save.fleet().size());
        for (Craft craft : save.fleet()) {
            craft.write(out);
        }
        out.write(save.relayState().toArray());
        out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    static Save decode(byte[] bytes) throws IOException {
        ByteBuffer whole = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end < HEADER_BYTES || whole.getInt() != MARK) {
            throw new IOException("it is not a save of Orbits, or its start is damaged");
        }
        int version = whole.getInt();
        if (version != VERSION) {
            throw new IOException("it has version " + version + ", and this game reads version " + VERSION);
        }
        if (whole.getInt(end) != checksum(bytes, end)) {
            throw new IOException("it is damaged (wrong checksum)");
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, HEADER_BYTES, end - HEADER_BYTES));
        Instant time = Instant.ofEpochSecond(in.readLong(), in.readInt());
        List<Craft> fleet = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            fleet.add(Craft.read(in));
        }
        return new Save(time, fleet, GameBytes.of(in.readAllBytes()));
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
