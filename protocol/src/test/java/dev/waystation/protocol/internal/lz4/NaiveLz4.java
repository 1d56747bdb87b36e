package dev.waystation.protocol.internal.lz4;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** LZ4 blocks with history, byte by byte as the specification words them. It shares no code with {@link Lz4Block}. */
public final class NaiveLz4 {
    private NaiveLz4() {}

    /** Returns null for an invalid block. */
    public static byte[] decode(byte[] history, byte[] block, int size) {
        ByteBuffer in = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        byte[] all = Arrays.copyOf(history, history.length + size);
        int at = history.length;
        try {
            while (true) {
                int token = in.get() & 0xFF;
                for (int literals = readCount(in, token >> 4); literals > 0; literals--) {
                    if (at == all.length) {
                        return null;
                    }
                    all[at++] = in.get();
                }
                if (!in.hasRemaining()) {
                    return at == all.length ? Arrays.copyOfRange(all, history.length, at) : null;
                }
                int offset = in.getChar();
                int length = 4 + readCount(in, token & 15);
                if (offset == 0 || offset > at || at >= all.length - 11 || at + length > all.length - 5) {
                    return null;
                }
                for (; length > 0; length--, at++) {
                    all[at] = all[at - offset];
                }
            }
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    /** Matches greedily, into the history too, as a stock sender does. */
    public static byte[] encode(byte[] history, byte[] payload) {
        byte[] all = concat(history, payload);
        ByteBuffer words = ByteBuffer.wrap(all);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Map<Integer, Integer> lastSeen = new HashMap<>();
        int unwritten = history.length;
        for (int at = Math.max(0, history.length - 0xFFFF); at < all.length - 11; at++) {
            Integer earlier = lastSeen.put(words.getInt(at), at);
            if (at >= unwritten && earlier != null && at - earlier <= 0xFFFF) {
                int length = 4;
                while (at + length < all.length - 5 && all[earlier + length] == all[at + length]) {
                    length++;
                }
                writeLiterals(out, Arrays.copyOfRange(all, unwritten, at), length - 4);
                out.write(at - earlier);
                out.write((at - earlier) >> 8);
                writeExtension(out, length - 4);
                unwritten = at + length;
            }
        }
        writeLiterals(out, Arrays.copyOfRange(all, unwritten, all.length), 0);
        return out.toByteArray();
    }

    public static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    private static int readCount(ByteBuffer in, int nibble) {
        int count = nibble;
        for (boolean more = nibble == 15; more; ) {
            int part = in.get() & 0xFF;
            count += part;
            more = part == 255;
        }
        return count;
    }

    private static void writeLiterals(ByteArrayOutputStream out, byte[] literals, int matchCount) {
        out.write(Math.min(literals.length, 15) << 4 | Math.min(matchCount, 15));
        writeExtension(out, literals.length);
        out.writeBytes(literals);
    }

    private static void writeExtension(ByteArrayOutputStream out, int count) {
        for (int rest = count - 15; rest >= 0; rest -= 255) {
            out.write(Math.min(rest, 255));
        }
    }
}
