package dev.waystation.protocol.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.WireString;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The lane's bytes, as they follow from docs/wire/datagrams.md. Another library than the JDK's sealed the packets. */
class LaneFormatTest {
    private static final Token CLIENT = new Token(1, 2);
    private static final Token ROUTER = new Token(3, 4);
    private static final String LANE_AND_COUNTER = "0700000000000000" + "0100000000000000";

    private final byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES];

    @Test
    void aClientsValue() {
        LaneValue value = new LaneValue(1, 8);
        value.set(5, 6, new byte[] {'h', 'i'}, 0, 2);
        value.serial = 5;
        ValueBatch batch = new ValueBatch(ValueBatch.MAX_BYTES);
        batch.add(value, 6);

        assertThat(payloadOf(batch.toFrame())).isEqualTo("0500000000000000" + "06000000" + "0800" + "0200" + "6869");
        assertThat(sealed(batch.sealInto(packet, PacketCipher.forClient(7, CLIENT, ROUTER))))
                .isEqualTo(LANE_AND_COUNTER + "a66be15848c0cfe6849e4fd90b161928a1f4d5168a4c6ddf855c07ead77d419a6157e0");
    }

    @Test
    void aRoutersEcho() {
        Probe echo = new Probe(Probe.Kind.ECHO, 9, 10, 11, 12);

        assertThat(sealed(echo.sealInto(packet, PacketCipher.forRouter(7, CLIENT, ROUTER), Probe.BYTES)))
                .isEqualTo(LANE_AND_COUNTER
                        + "cc83105d0e087f3b985af7c95365ce1a04edc832e264c348bf2eba19a773cbe060dcb40b317930d19410377001");
    }

    @Test
    void theFramesOnTheLink() {
        String secret = "0100000000000000" + "0200000000000000";
        SecretBytes dialled = SecretBytes.of(new byte[] {127, 0, 0, 1});

        assertThat(payloadOf(new LaneMessage.Open(9, CLIENT, dialled).toFrame()))
                .isEqualTo("09000000" + secret + "04000000" + "7f000001");
        assertThat(payloadOf(new LaneMessage.Offer(9, CLIENT, 7, WireString.cut("a", 1), 47801).toFrame()))
                .isEqualTo("09000000" + secret + "0700000000000000" + "0100000061" + "b9ba");
        assertThat(payloadOf(new LaneMessage.Ping(9, true).toFrame())).isEqualTo("09000000" + "01");
        assertThat(payloadOf(new LaneMessage.Pong(9, List.of(new LaneMessage.RoundTrip(2, 3))).toFrame()))
                .isEqualTo("09000000" + "01000000" + "02000000" + "03000000");
    }

    private String sealed(int size) {
        return HexFormat.of().formatHex(packet, 0, size);
    }

    private static String payloadOf(FrameHeader frame) {
        return HexFormat.of().formatHex(frame.array(), FrameHeader.BYTES, frame.frameSize());
    }
}
