package dev.waystation.router.service.internal.state;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.port.SavedState;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The bytes of a state file. It is streamed, since the logs in it can be larger than the heap. Numbers are big-endian.
 *
 * <pre>
 * "WAYSTATE", u32 version, (u32 size, record)*, u32 0, u64 time in Unix ms, u32 longest grace in ms, u32 CRC-32C
 * </pre>
 */
final class StateFormat {
    private static final byte[] MAGIC = "WAYSTATE".getBytes(US_ASCII);
    private static final int TRAILER_BYTES = Long.BYTES + 2 * Integer.BYTES;
    private static final int FRAMING_BYTES = MAGIC.length + 2 * Integer.BYTES + TRAILER_BYTES;

    /** Room for the largest message, and for the largest session. */
    private static final int MAX_RECORD_BYTES = 64 << 20;

    /** What is wrong with the content of a file, as opposed to a failure to read it. */
    static final class Unusable extends Exception {
        Unusable(String problem) {
            super(problem);
        }
    }

    record Stamp(Instant savedAt, Duration longestGrace) {}

    private StateFormat() {}

    /** Writes the records that the source gives to its argument. */
    static SaveSummary write(OutputStream file, Instant now, Function<Consumer<byte[]>, SaveSummary> source)
            throws IOException {
        CheckedOutputStream checked = new CheckedOutputStream(file, new CRC32C());
        DataOutputStream out = new DataOutputStream(checked);
        out.write(MAGIC);
        out.writeInt(SavedState.VERSION);
        SaveSummary saved;
        try {
            saved = source.apply(record -> writeRecord(out, record));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        out.writeInt(0);
        out.writeLong(now.toEpochMilli());
        out.writeInt(saved.longestGraceMillis());
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
        return saved;
    }

    /** Reads a whole file of this size, and keeps none of it. */
    static Stamp verify(InputStream file, long size) throws IOException, Unusable {
        CheckedInputStream checked = new CheckedInputStream(file, new CRC32C());
        DataInputStream in = new DataInputStream(checked);
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new Unusable("it is not a router's state file");
        }
        if (size < FRAMING_BYTES) {
            throw new Unusable("it is cut short");
        }
        int version = in.readInt();
        if (version < 1 || version > SavedState.VERSION) {
            throw new Unusable("it has format %s, and this version reads only formats 1 to %s"
                    .formatted(Integer.toUnsignedString(version), SavedState.VERSION));
        }
        long left = size - FRAMING_BYTES;
        for (int record; (record = in.readInt()) != 0; ) {
            left -= Integer.BYTES + (long) record;
            if (record < 0 || record > MAX_RECORD_BYTES || left < 0) {
                throw new Unusable("it is damaged or cut short");
            }
            in.skipNBytes(record);
        }
        Stamp stamp = new Stamp(Instant.ofEpochMilli(in.readLong()), Duration.ofMillis(in.readInt()));
        if ((int) checked.getChecksum().getValue() != in.readInt() || left != 0) {
            throw new Unusable("it is damaged: its checksum does not match");
        }
        return stamp;
    }

    /** The records of a file that has been verified. A failure to read is an {@link UncheckedIOException}. */
    static Iterator<byte[]> records(InputStream file) throws IOException {
        DataInputStream in = new DataInputStream(file);
        in.skipNBytes(MAGIC.length + Integer.BYTES);
        int firstSize = in.readInt();
        return new Iterator<>() {
            private int size = firstSize;

            @Override
            public boolean hasNext() {
                return size != 0;
            }

            @Override
            public byte[] next() {
                try {
                    byte[] record = new byte[size];
                    in.readFully(record);
                    size = in.readInt();
                    return record;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    private static void writeRecord(DataOutputStream out, byte[] record) {
        try {
            out.writeInt(record.length);
            out.write(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
