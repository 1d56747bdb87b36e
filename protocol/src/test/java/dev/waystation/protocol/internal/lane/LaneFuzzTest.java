package dev.waystation.protocol.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The lane's decoders refuse their input or stay within it, and no input passes for a packet. Fuzz it with {@code bin/fuzz Lane}. */
public final class LaneFuzzTest {
    private static final PacketCipher CIPHER = PacketCipher.forRouter(1, new Token(1, 2), new Token(3, 4));
    private static final List<PayloadReader.Field<?>> MESSAGES =
            List.of(LaneMessage.Open::read, LaneMessage.Offer::read, LaneMessage.Ping::read, LaneMessage.Pong::read);

    @ParameterizedTest(name = "input {index}")
    @CsvFileSource(resources = "/fuzz/Lane.txt")
    void holdsForTheKeptInputs(String base64) {
        fuzzerTestOneInput(Base64.getDecoder().decode(base64));
    }

    @Test
    void holdsForMutationsOfASoundBatch() {
        ValueBatch batch = new ValueBatch(ValueBatch.MAX_BYTES);
        for (int slot = 0; slot < 4; slot++) {
            LaneValue value = new LaneValue(1, slot);
            value.set(1, 0, new byte[9], 0, 3 * slot);
            new ValueLog().append(value, 1, 0);
            batch.add(value, 0);
        }
        FrameHeader frame = batch.toFrame();
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            int end = random.nextBoolean() ? frame.frameSize() : FrameHeader.BYTES + 1 + random.nextInt(120);
            byte[] input = Arrays.copyOfRange(frame.array(), FrameHeader.BYTES, end);
            for (int changes = random.nextInt(4); changes > 0; changes--) {
                input[random.nextInt(input.length)] = (byte) random.nextInt();
            }
            fuzzerTestOneInput(input);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        assertThat(CIPHER.open(input, input.length, new byte[PacketCipher.MAX_PACKET_BYTES]))
                .isZero();
        MESSAGES.forEach(message -> readOrRefuse(message, input));
        readOrRefuse(in -> Probe.read(input, input.length), input);
        readOrRefuse(in -> checkBatch(input), input);
    }

    private static int checkBatch(byte[] input) throws PayloadException {
        int end = 0;
        for (ValueReader value = new ValueReader().wrap(input, 0, input.length);
                value.next();
                end = value.offset() + value.size()) {
            assertThat(value.slot()).isLessThan(LaneValue.SLOTS);
            assertThat(value.size()).isLessThanOrEqualTo(LaneValue.MAX_BYTES);
        }
        assertThat(end).isEqualTo(input.length);
        return end;
    }

    private static void readOrRefuse(PayloadReader.Field<?> decoder, byte[] input) {
        try {
            decoder.read(new PayloadReader(input));
        } catch (PayloadException refused) {
            assertThat(refused).message().isNotBlank();
        }
    }
}
