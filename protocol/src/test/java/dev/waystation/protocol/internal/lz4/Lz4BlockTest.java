package dev.waystation.protocol.internal.lz4;

import static dev.waystation.protocol.internal.frame.FrameDecoderTest.hex;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.message.Samples;
import dev.waystation.protocol.internal.wire.FramingException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Lz4BlockTest {
    private static final LZ4Factory LZ4 = LZ4Factory.safeInstance();

    private static byte[] decode(Lz4Dictionary history, byte[] block, int size) throws FramingException {
        byte[] payload = new byte[size];
        Lz4Block.decode(block, 0, block.length, history, payload, 0, size);
        return payload;
    }

    private static Lz4Dictionary historyOf(byte[] earlier) {
        RingDictionary history = new RingDictionary();
        history.append(earlier);
        return history;
    }

    @Property(seed = "1", tries = 150)
    void readsWhateverLz4JavaWrites(@ForAll long seed) throws FramingException {
        byte[] payload = new Samples(seed).payload(seed % 5 == 0 ? 150_000 : 40);
        for (LZ4Compressor compressor : List.of(LZ4.fastCompressor(), LZ4.highCompressor())) {
            byte[] block = compressor.compress(payload);
            Lz4Block.check(block, 0, block.length, payload.length);
            assertThat(decode(Lz4Dictionary.NONE, block, payload.length)).isEqualTo(payload);
        }
    }

    @Property(seed = "2", tries = 20)
    void followsLinkedBlocksRoundAndRoundTheWindow(@ForAll long seed) throws FramingException {
        Samples samples = new Samples(seed);
        byte[] stream = NaiveLz4.concat(samples.payload(150_000), samples.payload(150_000));
        RingDictionary history = new RingDictionary();
        for (int at = 0; at < stream.length; ) {
            byte[] payload =
                    Arrays.copyOfRange(stream, at, Math.min(stream.length, at + 1 + samples.random.nextInt(70_000)));
            byte[] block = NaiveLz4.encode(Arrays.copyOf(stream, at), payload);
            byte[] decoded = new byte[payload.length];
            boolean linked = Lz4Block.decode(block, 0, block.length, history, decoded, 0, decoded.length);
            assertThat(decoded).isEqualTo(payload);
            assertThat(linked).isEqualTo(NaiveLz4.decode(new byte[0], block, payload.length) == null);
            history.append(payload);
            at += payload.length;
        }
    }

    @Test
    void theBestCompressedPayloadIsStillPlausible() throws FramingException {
        byte[] zeros = new byte[Protocol.MAX_PAYLOAD_BYTES];
        byte[] block = new byte[Lz4Block.maxSize(zeros.length)];
        int size = Lz4Block.compress(zeros, 0, zeros.length, block, 0);
        assertThat(Lz4Block.canHold(size, zeros.length)).isTrue();
        Lz4Block.check(block, 0, size, zeros.length);
    }

    @Test
    void aMatchReachesTheFarEndOfTheWindow() throws FramingException {
        byte[] earlier = new byte[100_000];
        new Random(1).nextBytes(earlier);
        int from = earlier.length - 0xFFFF;
        assertThat(decode(historyOf(earlier), hex("03 ffff 50 0000000000"), 12))
                .startsWith(Arrays.copyOfRange(earlier, from, from + 7));
    }

    @ParameterizedTest
    @CsvSource({
        "03 0300 50 3132333435, abcabca12345",
        "13 78 0400 50 3132333435, xabcxabc12345",
        "00 0100 80 3132333435363738, cccc12345678",
    })
    void aMatchRunsFromTheHistoryIntoItsOwnBytes(String block, String text) throws FramingException {
        assertThat(decode(historyOf(hex("616263")), hex(block), text.length()))
                .asString(US_ASCII)
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "13 78 0000 50 3132333435, 13, has a match outside the history",
        "13 78 0500 50 3132333435, 13, has a match outside the history",
        "04 0100 40 31323334, 12, has a match too near its end",
        "00 0100 70 31323334353637, 11, has a match too near its end",
        "08 0100, 12, has a match too near its end",
        "03 0100, 12, is cut short",
        "10 78 01, 13, is cut short",
        "0f 0100 ff, 400, is cut short",
        "f0 ff, 400, is cut short",
        "20 78, 2, is cut short",
        "'', 1, is cut short",
        "20 7878, 1, holds more than its payload size",
        "f0 ffff, 300, holds more than its payload size",
        "20 7878, 3, holds less than its payload size",
    })
    void anInvalidBlockIsRefusedByName(String block, int size, String problem) {
        assertThatThrownBy(() -> decode(historyOf(hex("616263")), hex(block), size))
                .hasMessage("the LZ4 block " + problem);
    }
}
