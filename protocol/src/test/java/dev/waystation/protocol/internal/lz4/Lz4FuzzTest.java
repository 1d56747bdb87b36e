package dev.waystation.protocol.internal.lz4;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.waystation.protocol.internal.wire.FramingException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The decoder agrees with a naive one on every block, and with lz4-java on those that need no history. Fuzz it with {@code bin/fuzz Lz4}. */
public final class Lz4FuzzTest {
    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();
    private static final byte[] EARLIER = new byte[70_000];
    private static final int[] HISTORY_SIZES = {0, 1, 20, 300, 65_534, 65_535, 65_536, EARLIER.length};

    static {
        new Random(1).nextBytes(EARLIER);
    }

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Lz4.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    /** The input is a choice of history, a payload size of two bytes, and a block. */
    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < 4) {
            return;
        }
        byte[] history = Arrays.copyOf(EARLIER, HISTORY_SIZES[input[0] & 7]);
        int size = ByteBuffer.wrap(input).getChar(1);
        byte[] block = Arrays.copyOfRange(input, 3, input.length);
        assertArrayEquals(NaiveLz4.decode(history, block, size), decode(history, block, size));

        byte[] alone = NaiveLz4.decode(new byte[0], block, size);
        assertEquals(alone != null, passesCheck(block, size));
        if (alone != null && size > 0) {
            assertArrayEquals(alone, LZ4.safeDecompressor().decompress(block, size));
        }
        assertArrayEquals(block, decode(history, LZ4.fastCompressor().compress(block), block.length));
        if ((input[0] & 0xF8) == 0xF8) { // Seldom, as it takes a hundred times as long as all the rest.
            assertArrayEquals(block, decode(history, LZ4.highCompressor().compress(block), block.length));
        }
    }

    private static byte[] decode(byte[] earlier, byte[] block, int size) {
        RingDictionary history = new RingDictionary();
        history.append(Arrays.copyOf(earlier, earlier.length / 2));
        history.append(Arrays.copyOfRange(earlier, earlier.length / 2, earlier.length));
        byte[] payload = new byte[size];
        try {
            Lz4Block.decode(block, 0, block.length, history, payload, 0, size);
            return payload;
        } catch (FramingException e) {
            return null;
        }
    }

    private static boolean passesCheck(byte[] block, int size) {
        try {
            Lz4Block.check(block, 0, block.length, size);
            return true;
        } catch (FramingException e) {
            return false;
        }
    }
}
