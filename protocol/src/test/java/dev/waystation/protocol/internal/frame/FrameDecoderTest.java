package dev.waystation.protocol.internal.frame;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.lz4.NaiveLz4;
import dev.waystation.protocol.internal.wire.WireException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class FrameDecoderTest {
    /** The specification's first three frames of a stock client. */
    private static final byte[] STOCK = hex("""
            2e000000 0100 4f325254 0200 0100 00000000 00000000 00000000 00000000 01000000 0b000000
            b0 03000000 416461 02000000
            31000000 0100 4f325254 0200 0c00 00000000 00000000 00000000 02000000 02000000 17000000
            68 68656c6c6f20 0600 50 68656c6c6f
            32000000 0100 4f325254 0200 0c00 00000000 00000000 00000000 02000000 03000000 17000000
            07 0b00 c0 2068656c6c6f2068656c6c6f
            """);

    private static final String PLAIN =
            "25000000 0000 4f325254 0200 0e00 01000000 02000000 03000000 04000000 05000000 03000000 616263";

    private final List<Integer> payloadSizes = new ArrayList<>();
    private final FrameDecoder.Handler handler = (kind, header, payload) -> payloadSizes.add(payload.length);

    public static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replaceAll("\\s", ""));
    }

    @Test
    void readsTheSpecificationsExampleInPiecesOfEverySize() {
        String hellos = HexFormat.of().formatHex("hello hello hello hello".getBytes(US_ASCII));
        List<Decoded.Frame> frames = List.of(
                new Decoded.Frame(FrameType.HELLO, 0, 0, 0, 0, 1, "0300000041646102000000"),
                new Decoded.Frame(FrameType.SEND_TO, 0, 0, 0, 2, 2, hellos),
                new Decoded.Frame(FrameType.SEND_TO, 0, 0, 0, 2, 3, hellos));
        for (int size = 1; size <= STOCK.length; size++) {
            int piece = size;
            assertThat(Decoded.inPieces(STOCK, () -> piece)).isEqualTo(new Decoded(frames, null));
        }
    }

    @Test
    void everyHeaderFieldLiesWhereTheSpecificationPutsIt() {
        FrameHeader header =
                new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0).init(FrameType.GAME_DATA, 3);
        header.flags(1).session(2).sender(3).target(4).request(5);
        assertThat(hex(PLAIN)).startsWith(header.array());
        assertThat(Decoded.whole(hex(PLAIN)).frames())
                .containsExactly(new Decoded.Frame(FrameType.GAME_DATA, 1, 2, 3, 4, 5, "616263"));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 21000000, length 33 is not in 34..16843026",
        "0, 13010101, length 16843027 is not in",
        "0, ffffffff, length 4294967295 is not in",
        "4, 0200, unknown packet flags 0x2",
        "4, 0180, unknown packet flags 0x8001",
        "6, 4f325244, does not start with O2RT",
        "10, 0100, version 1 is not 2",
        "12, 0000, unknown message kind 0",
        "12, 0f00, unknown message kind 15",
        "12, 1800, unknown message kind 24",
        "12, ffff, unknown message kind 65535",
        "34, e1ffff00, payload size 16777185 is over 16777184",
        "34, 00000080, payload size 2147483648 is over",
        "34, 02000000, a body of 3 bytes cannot hold a payload of 2",
        "34, 04000000, a body of 3 bytes cannot hold a payload of 4",
        "4, 0100, the LZ4 block is cut short",
    })
    void aFramingErrorEndsTheStreamAfterTheFramesBeforeIt(int at, String bytes, String error) {
        byte[] broken = hex(PLAIN);
        System.arraycopy(hex(bytes), 0, broken, at, hex(bytes).length);
        Decoded decoded = Decoded.whole(NaiveLz4.concat(NaiveLz4.concat(hex(PLAIN), broken), hex(PLAIN)));
        assertThat(decoded.frames()).hasSize(1);
        assertThat(decoded.error()).contains(error);
    }

    @ParameterizedTest
    @CsvSource({"0", "766", "16777184"})
    void aBlockThatCannotHoldItsPayloadSizeIsRefusedUnread(int size) {
        FrameHeader frame = new FrameHeader()
                .wrap(hex(PLAIN), 0)
                .init(FrameType.GAME_DATA, size)
                .compressedBody(3);
        assertThat(Decoded.whole(frame.array()).error()).endsWith("cannot hold a payload of " + size);
    }

    @Test
    void onlyTheLengthIsJudgedBeforeTheFrameIsWhole() {
        assertThat(Decoded.whole(hex("21000000")).error()).contains("length 33");
        assertThat(Decoded.whole(hex("210000")).error()).isNull();
        assertThat(Decoded.whole(Arrays.copyOf(hex("12010101"), 100)).error()).isNull();
    }

    @Test
    void readsTheLargestPayload() throws WireException {
        int size = Protocol.MAX_PAYLOAD_BYTES;
        byte[] frame = new FrameHeader()
                .wrap(new byte[FrameHeader.BYTES + size], 0)
                .init(FrameType.GAME_DATA, size)
                .array();
        FrameDecoder decoder = new FrameDecoder(handler);
        decoder.feed(frame, 0, 1000);
        decoder.feed(frame, 1000, frame.length - 1000);
        assertThat(payloadSizes).containsExactly(size);
    }

    @Test
    void aLowerLimitHoldsForTheFrameAndForWhatItInflatesTo() throws WireException {
        new FrameDecoder(23, handler).feed(STOCK, 0, STOCK.length);
        assertThatThrownBy(() -> new FrameDecoder(22, handler).feed(STOCK, 0, STOCK.length))
                .hasMessage("a payload of 23 bytes is over the limit of 22");
        assertThatThrownBy(() -> new FrameDecoder(22, handler).feed(hex("00010000"), 0, 4))
                .hasMessage("a frame of 260 bytes is over the limit of 76");
    }

    @Test
    void withoutAHistoryALinkedBlockIsAFramingError() {
        FrameDecoder decoder = new FrameDecoder(handler);
        decoder.dropHistory();
        assertThatThrownBy(() -> decoder.feed(STOCK, 0, STOCK.length)).hasMessageContaining("outside the history");
        assertThat(payloadSizes).containsExactly(11, 23);
    }
}
