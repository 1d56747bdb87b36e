package dev.waystation.protocol.internal.websocket;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketDecoderTest {
    /** In place, as the router does it, and in pieces of up to that size. */
    private static byte[] decode(WebSocketDecoder decoder, byte[] frames, Random random, int longestPiece) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (int at = 0; at < frames.length; ) {
            int end = Math.min(frames.length, at + 1 + random.nextInt(longestPiece));
            byte[] piece = Arrays.copyOfRange(frames, at, end);
            ByteBuffer payload = ByteBuffer.wrap(piece);
            decoder.decode(ByteBuffer.wrap(piece), payload);
            stream.write(piece, 0, payload.position());
            at = end;
        }
        return stream.toByteArray();
    }

    private static byte[] decode(WebSocketDecoder decoder, String hex) {
        return decode(decoder, HexFormat.of().parseHex(hex.replace(" ", "")), new Random(1), 1);
    }

    @Test
    void readsTheMaskedExampleOfTheRfcAroundAPingAndStopsAtClose() {
        WebSocketDecoder decoder = WebSocketDecoder.ofClientFrames();
        String hello = "85 37fa213d 7f9f4d5158";
        byte[] stream = decode(decoder, "02" + hello + "89" + hello + "80" + hello + "8880 00000000 82" + hello);
        assertThat(new String(stream, US_ASCII)).isEqualTo("HelloHello");
        assertThat(decoder.takePing()).isEqualTo("Hello".getBytes(US_ASCII));
        assertThat(decoder.takePing()).isNull();
        assertThat(decoder.end()).isEqualTo(new WebSocketDecoder.End(WebSocket.Status.NORMAL, null));
    }

    @Test
    void theStreamIsTheSameHoweverItIsFramedAndCut() {
        Random random = new Random(5);
        int[] sizes = {0, 1, 7, 125, 126, 65_535, 65_536, 3};
        byte[] stream = new byte[Arrays.stream(sizes).sum()];
        random.nextBytes(stream);
        ByteBuffer source = ByteBuffer.wrap(stream);
        ByteBuffer frames = ByteBuffer.allocate(stream.length + sizes.length * WebSocket.MAX_HEADER_BYTES);
        for (int size : sizes) {
            int mask = random.nextInt();
            WebSocket.putHeader(frames, WebSocket.BINARY, size, true);
            WebSocket.move(source, frames.putInt(mask), size, mask);
        }
        byte[] wire = Arrays.copyOf(frames.array(), frames.position());
        for (int longestPiece : new int[] {1, 13, 200_000}) {
            assertThat(decode(WebSocketDecoder.ofClientFrames(), wire, random, longestPiece))
                    .isEqualTo(stream);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "8100, is text",
        "c200, reserved bit",
        "8280 00000000, from a server is masked",
        "8300, unknown opcode 3",
        "8000, continues no message",
        "0200 8200, inside another",
        "0900, control frame in pieces",
        "897e 007e, of over 125 bytes",
        "827f 8000000000000000, negative length"
    })
    void whatCameBeforeAWrongFrameIsStillDelivered(String wrong, String problem) {
        WebSocketDecoder decoder = WebSocketDecoder.ofServerFrames();
        assertThat(decode(decoder, "8201 2a" + wrong + "8201 2b")).containsExactly(42);
        assertThat(decoder.end())
                .extracting(WebSocketDecoder.End::problem)
                .asString()
                .contains(problem);
    }

    @Test
    void noiseNeverThrowsOrGrows() {
        Random random = new Random(6);
        for (int i = 0; i < 20_000; i++) {
            byte[] noise = new byte[40];
            random.nextBytes(noise);
            noise[0] &= (byte) 0x8B;
            assertThat(decode(WebSocketDecoder.ofClientFrames(), noise, random, 20).length)
                    .isLessThan(noise.length);
        }
    }
}
