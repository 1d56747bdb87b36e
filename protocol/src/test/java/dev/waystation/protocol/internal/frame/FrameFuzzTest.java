package dev.waystation.protocol.internal.frame;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.waystation.protocol.internal.lz4.NaiveLz4;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Any bytes, split anywhere, give the frames and the verdict that a plain reading of the specification gives. Fuzz it with {@code bin/fuzz Frame}. */
public final class FrameFuzzTest {

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Frame.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    public static void fuzzerTestOneInput(byte[] stream) {
        Decoded whole = Decoded.whole(stream);
        Random random = new Random(Arrays.hashCode(stream));
        assertEquals(whole, Decoded.inPieces(stream, () -> 1 + random.nextInt(50)));

        List<String> payloads = new ArrayList<>();
        assertEquals(readNaively(stream, payloads), whole.error() == null, whole::error);
        assertEquals(
                payloads, whole.frames().stream().map(Decoded.Frame::payloadHex).toList());
    }

    /** Returns false at a framing error. */
    private static boolean readNaively(byte[] stream, List<String> payloads) {
        byte[] history = {};
        for (int at = 0; stream.length - at >= 4; ) {
            ByteBuffer frame =
                    ByteBuffer.wrap(stream, at, stream.length - at).slice().order(ByteOrder.LITTLE_ENDIAN);
            int length = frame.getInt(0);
            if (length < 34 || length > 16_843_026) {
                return false;
            }
            if (4 + length > frame.limit()) {
                break;
            }
            byte[] payload = payload(frame, Arrays.copyOfRange(stream, at + 38, at + 4 + length), history);
            if (payload == null) {
                return false;
            }
            payloads.add(HexFormat.of().formatHex(payload));
            history = NaiveLz4.concat(history, payload);
            at += 4 + length;
        }
        return true;
    }

    private static byte[] payload(ByteBuffer frame, byte[] body, byte[] history) {
        int kind = frame.getChar(12);
        int size = frame.getInt(34);
        boolean known =
                frame.getInt(6) == 0x5452324F && frame.getChar(10) == 2 && kind >= 1 && kind <= 23 && kind != 15;
        if (!known || size < 0 || size > 16_777_184) {
            return null;
        }
        return switch (frame.getChar(4)) {
            case 0 -> body.length == size ? body : null;
            case 1 -> size == 0 ? null : NaiveLz4.decode(history, body, size);
            default -> null;
        };
    }
}
