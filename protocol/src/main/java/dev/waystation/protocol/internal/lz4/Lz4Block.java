package dev.waystation.protocol.internal.lz4;

import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.LittleEndian;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * Raw LZ4 blocks. lz4-java compresses them. Decoding is done here, because that library cannot decode against a history
 * and accepts a match offset of 0.
 *
 * <p>The decoder also enforces the end-of-block rules, as stock clients do: a block that the router passes on must never
 * be one that its recipient would reject.
 */
public final class Lz4Block {
    /** Below this size, compressing costs more time than the bytes that it saves. */
    public static final int WORTH_COMPRESSING_BYTES = 4096;

    private static final int MIN_MATCH = 4;
    private static final int LAST_LITERALS = 5;
    private static final int LAST_MATCH_DISTANCE = 12;
    private static final int EXTENDED = 15;
    private static final int MAX_RATIO = 255;

    private Lz4Block() {}

    /** The size of the largest block that holds a payload of this size. */
    public static int maxSize(int payloadSize) {
        return payloadSize + payloadSize / MAX_RATIO + 16;
    }

    /** Whether a block could expand to that size, so that nothing is allocated for a claim that cannot be true. */
    public static boolean canHold(int blockSize, int payloadSize) {
        return payloadSize > 0 && payloadSize <= (long) blockSize * MAX_RATIO;
    }

    /**
     * Writes a self-contained block and returns its size. {@code to} needs {@link #maxSize} bytes of room. Where lz4-java cannot
     * load, it writes nothing and returns more than {@code size}, so that the caller sends the payload plain.
     */
    public static int compress(byte[] payload, int from, int size, byte[] to, int at) {
        LZ4Compressor compressor = Compressor.INSTANCE;
        return compressor == null ? maxSize(size) : compressor.compress(payload, from, size, to, at, maxSize(size));
    }

    /** Checks that a block is self-contained and holds exactly {@code size} bytes, without producing them. */
    public static void check(byte[] block, int from, int blockSize, int size) throws FramingException {
        walk(block, from, blockSize, Lz4Dictionary.NONE, null, 0, size);
    }

    /**
     * Decodes a block of exactly {@code size} bytes.
     *
     * @return whether it was linked, that is, whether a match reached into the history
     */
    public static boolean decode(
            byte[] block, int from, int blockSize, Lz4Dictionary history, byte[] to, int at, int size)
            throws FramingException {
        return walk(block, from, blockSize, history, to, at, size);
    }

    private static boolean walk(
            byte[] block, int from, int blockSize, Lz4Dictionary history, byte @Nullable [] to, int at, int size)
            throws FramingException {
        int in = from;
        int end = from + blockSize;
        int produced = 0;
        boolean linked = false;
        while (true) {
            require(in < end, "is cut short");
            int token = block[in++] & 0xFF;

            int literals = token >>> 4;
            if (literals == EXTENDED) {
                int extension = extension(block, in, end, size);
                literals += extension;
                in += extension / 255 + 1;
            }
            require(literals <= end - in, "is cut short");
            require(literals <= size - produced, "holds more than its payload size");
            if (to != null) {
                System.arraycopy(block, in, to, at + produced, literals);
            }
            in += literals;
            produced += literals;
            if (in == end) {
                require(produced == size, "holds less than its payload size");
                return linked;
            }

            require(end - in >= 2, "is cut short");
            int offset = LittleEndian.u16(block, in);
            in += 2;
            int length = MIN_MATCH + (token & EXTENDED);
            if (length == MIN_MATCH + EXTENDED) {
                int extension = extension(block, in, end, size);
                length += extension;
                in += extension / 255 + 1;
            }
            require(offset != 0 && offset <= produced + history.size(), "has a match outside the history");
            require(
                    size - produced >= LAST_MATCH_DISTANCE && size - produced - length >= LAST_LITERALS,
                    "has a match too near its end");
            if (to != null) {
                int fromHistory = 0;
                if (offset > produced) {
                    linked = true;
                    fromHistory = Math.min(length, offset - produced);
                    history.copy(offset - produced, to, at + produced, fromHistory);
                }
                repeat(to, at + produced + fromHistory, offset, length - fromHistory);
            }
            produced += length;
        }
    }

    /** Sums the bytes that extend a count. Every byte but the last is 255, so the sum also tells how many there were. */
    private static int extension(byte[] block, int from, int end, int limit) throws FramingException {
        int sum = 0;
        for (int in = from; ; in++) {
            require(in < end, "is cut short");
            int part = block[in] & 0xFF;
            sum += part;
            require(sum <= limit, "holds more than its payload size");
            if (part != 255) {
                return sum;
            }
        }
    }

    /** Copies a match, which may overlap the bytes that it produces. Each round doubles what can be copied at once. */
    private static void repeat(byte[] bytes, int at, int offset, int length) {
        int source = at - offset;
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, offset + done);
            System.arraycopy(bytes, source, bytes, at + done, count);
            done += count;
        }
    }

    private static void require(boolean condition, String problem) throws FramingException {
        if (!condition) {
            throw new FramingException("the LZ4 block " + problem);
        }
    }

    /** Loads on first use. Pure Java, so that a game gets neither a native library nor Unsafe from us. */
    private static final class Compressor {
        static final @Nullable LZ4Compressor INSTANCE = load();

        private static @Nullable LZ4Compressor load() {
            try {
                return LZ4Factory.safeInstance().fastCompressor();
            } catch (LinkageError | AssertionError e) {
                // It was left out of the game, or a shrinker took the classes that it loads by name.
                return null;
            }
        }
    }
}
