package dev.waystation.it.support;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** One direction of a stock connection: LZ4 blocks that match into the last 64 KiB of earlier payloads. */
final class LinkedLz4 {
    private static final int WINDOW = 65_536;
    private static final int MIN_MATCH = 4;
    private static final int LAST_LITERALS = 5;
    private static final int LAST_MATCH_MARGIN = 12;
    private static final int LONG_COUNT = 15;
    private static final int HASH_BITS = 14;

    /** Only every so many positions of the history are indexed, which keeps small messages cheap. */
    private static final int HISTORY_STRIDE = 4;

    private byte[] history = new byte[0];

    byte[] compress(byte[] payload) {
        byte[] text = afterHistory(payload);
        ByteBuffer words = ByteBuffer.wrap(text);
        int[] lastSeen = new int[1 << HASH_BITS];
        for (int at = 0; at + MIN_MATCH <= history.length; at += HISTORY_STRIDE) {
            lastSeen[hash(words.getInt(at))] = at;
        }
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        int literals = history.length;
        int at = literals;
        while (at <= text.length - LAST_MATCH_MARGIN) {
            int word = words.getInt(at);
            int match = lastSeen[hash(word)];
            lastSeen[hash(word)] = at;
            if (match == at || at - match >= WINDOW || words.getInt(match) != word) {
                at++;
                continue;
            }
            int room = text.length - LAST_LITERALS - at;
            int difference = Arrays.mismatch(text, match, match + room, text, at, at + room);
            int length = difference < 0 ? room : difference;
            writeLiterals(block, text, literals, at, length - MIN_MATCH);
            block.write(at - match);
            block.write((at - match) >> 8);
            writeExtension(block, length - MIN_MATCH);
            at += length;
            literals = at;
        }
        writeLiterals(block, text, literals, text.length, 0);
        keepEndOf(text);
        return block.toByteArray();
    }

    byte[] decompress(byte[] block, int size) {
        byte[] text = Arrays.copyOf(history, history.length + size);
        ByteBuffer in = ByteBuffer.wrap(block);
        int at = history.length;
        while (true) {
            int token = in.get() & 0xFF;
            int literals = readCount(in, token >> 4);
            in.get(text, at, literals);
            at += literals;
            if (!in.hasRemaining()) {
                break;
            }
            int offset = (in.get() & 0xFF) | (in.get() & 0xFF) << 8;
            int end = at + MIN_MATCH + readCount(in, token & LONG_COUNT);
            require(offset > 0 && at <= text.length - LAST_MATCH_MARGIN && end <= text.length - LAST_LITERALS);
            for (int from = at - offset; at < end; ) {
                int part = Math.min(end - at, at - from);
                System.arraycopy(text, from, text, at, part);
                at += part;
            }
        }
        require(at == text.length);
        keepEndOf(text);
        return Arrays.copyOfRange(text, text.length - size, text.length);
    }

    /** A payload that travels plain enters the history too. */
    void append(byte[] payload) {
        keepEndOf(afterHistory(payload));
    }

    private byte[] afterHistory(byte[] payload) {
        byte[] text = Arrays.copyOf(history, history.length + payload.length);
        System.arraycopy(payload, 0, text, history.length, payload.length);
        return text;
    }

    private void keepEndOf(byte[] text) {
        history = text.length <= WINDOW ? text : Arrays.copyOfRange(text, text.length - WINDOW, text.length);
    }

    private static int hash(int word) {
        return (word * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
    }

    private static void writeLiterals(ByteArrayOutputStream block, byte[] text, int from, int to, int matchCount) {
        block.write(Math.min(to - from, LONG_COUNT) << 4 | Math.min(matchCount, LONG_COUNT));
        writeExtension(block, to - from);
        block.write(text, from, to - from);
    }

    private static void writeExtension(ByteArrayOutputStream block, int count) {
        for (int rest = count - LONG_COUNT; rest >= 0; rest -= 255) {
            block.write(Math.min(rest, 255));
        }
    }

    private static int readCount(ByteBuffer in, int nibble) {
        int count = nibble;
        for (boolean more = nibble == LONG_COUNT; more; ) {
            int part = in.get() & 0xFF;
            count += part;
            more = part == 255;
        }
        return count;
    }

    private static void require(boolean rule) {
        if (!rule) {
            throw new AssertionError("the router sent an LZ4 block that a stock client refuses");
        }
    }
}
