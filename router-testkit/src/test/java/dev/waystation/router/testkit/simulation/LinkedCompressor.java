package dev.waystation.router.testkit.simulation;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes LZ4 blocks that match into the payloads before them, as a stock client does and lz4-java cannot. */
final class LinkedCompressor {
    private static final int WINDOW_BYTES = 0xFFFF;
    private static final int HASH_BITS = 12;
    private static final int MIN_MATCH = 4;
    private static final int LAST_LITERALS = 5;
    private static final int LAST_MATCH_DISTANCE = 12;
    private static final int EXTENDED = 15;

    private final int[] lastSeen = new int[1 << HASH_BITS];
    private byte[] stream = {};
    private int end;
    private boolean linked;

    /** Adds a payload to the history. Every payload must be, whether or not its block is used. */
    void remember(byte[] bytes, int from, int count) {
        if (end + count > stream.length) {
            stream = Arrays.copyOf(stream, 2 * (end + count));
        }
        System.arraycopy(bytes, from, stream, end, count);
        end += count;
    }

    /** Writes the block for the last {@code size} bytes that were remembered. */
    void compress(int size, ByteBuffer out) {
        int start = end - size;
        int literals = start;
        ByteBuffer words = ByteBuffer.wrap(stream);
        linked = false;
        for (int at = start; at < end - LAST_MATCH_DISTANCE; ) {
            int slot = (words.getInt(at) * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
            int match = lastSeen[slot];
            lastSeen[slot] = at;
            if (match >= at || at - match > WINDOW_BYTES || words.getInt(match) != words.getInt(at)) {
                at++;
                continue;
            }
            int most = end - LAST_LITERALS - at;
            int differs = Arrays.mismatch(stream, match, match + most, stream, at, at + most);
            int length = differs < 0 ? most : differs;
            putLiterals(out, literals, at, length - MIN_MATCH);
            out.put((byte) (at - match)).put((byte) ((at - match) >> 8));
            putExtension(out, length - MIN_MATCH);
            linked |= match < start;
            at += length;
            literals = at;
        }
        putLiterals(out, literals, end, 0);
    }

    /** Whether the last block reached into the history. */
    boolean wasLinked() {
        return linked;
    }

    private void putLiterals(ByteBuffer out, int from, int to, int matchCode) {
        out.put((byte) (Math.min(to - from, EXTENDED) << 4 | Math.min(matchCode, EXTENDED)));
        putExtension(out, to - from);
        out.put(stream, from, to - from);
    }

    private static void putExtension(ByteBuffer out, int count) {
        for (int rest = count - EXTENDED; rest >= 0; rest -= 255) {
            out.put((byte) Math.min(rest, 255));
        }
    }
}
