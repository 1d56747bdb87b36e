package dev.waystation.protocol.internal.message;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Every payload decoder either refuses its input, or reads a value that survives being written and read again. Fuzz it with {@code bin/fuzz Payload}. */
public final class PayloadFuzzTest {

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Payload.txt")
    void holdsForTheKeptInputs(String base64) throws Exception {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    public static void fuzzerTestOneInput(byte[] payload) throws PayloadException {
        FrameHeader blank = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
        for (FrameType kind : FrameType.values()) {
            Object message;
            try {
                message = Messages.read(kind, blank, new PayloadReader(payload));
            } catch (PayloadException refused) {
                continue;
            }
            FrameHeader frame =
                    message instanceof ClientMessage request ? request.toFrame() : ((RouterMessage) message).toFrame(1);
            assertEquals(
                    message,
                    Messages.read(kind, frame, new PayloadReader(frame.array(), FrameHeader.BYTES, frame.bodySize())));
        }
        checkProof(payload);
        checkDatagram(payload);
    }

    /** ACCESS goes both ways, and {@link Messages} reads it as the router's. */
    private static void checkProof(byte[] payload) {
        try {
            byte[] frame =
                    LinkMessage.Proof.read(new PayloadReader(payload)).toFrame().array();
            assertArrayEquals(payload, Arrays.copyOfRange(frame, FrameHeader.BYTES, frame.length));
        } catch (PayloadException refused) {
            assertNotEquals(16, payload.length);
        }
    }

    private static void checkDatagram(byte[] datagram) throws PayloadException {
        assertEquals(Arrays.equals(datagram, new byte[] {'O', '2', 'R', 'D', 1, 0, 1, 0}), Discovery.isProbe(datagram));
        Discovery.Reply reply;
        try {
            reply = Discovery.Reply.read(new PayloadReader(datagram));
        } catch (PayloadException refused) {
            return;
        }
        assertEquals(reply, Discovery.Reply.read(new PayloadReader(reply.toBytes())));
    }
}
