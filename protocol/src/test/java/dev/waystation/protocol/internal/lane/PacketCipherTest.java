package dev.waystation.protocol.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.Token;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PacketCipherTest {
    private static final Token CLIENT = new Token(1, 2);
    private static final Token ROUTER = new Token(3, 4);
    private static final byte[] BODY = {9, 8, 7};

    private final PacketCipher client = PacketCipher.forClient(7, CLIENT, ROUTER);
    private final PacketCipher router = PacketCipher.forRouter(7, CLIENT, ROUTER);
    private final byte[] opened = new byte[PacketCipher.MAX_PACKET_BYTES];

    @Test
    void opensEachPacketOnceInAnyOrderWithinTheWindow() {
        List<byte[]> packets = Stream.generate(this::seal).limit(70).toList();

        assertThat(IntStream.of(69, 69, 6, 6, 5, 68).map(i -> open(router, packets.get(i))))
                .containsExactly(3, 0, 3, 0, 0, 3);
        assertThat(opened).startsWith(BODY);
    }

    @Test
    void packetThatIsChangedCutOrPaddedDoesNotMoveTheWindow() {
        byte[] packet = seal();
        for (int bit = 0; bit < Byte.SIZE * packet.length; bit++) {
            byte[] changed = packet.clone();
            changed[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertThat(open(router, changed)).isZero();
        }
        for (int size = 0; size < 1300; size++) {
            assertThat(size == packet.length ? 0 : open(router, Arrays.copyOf(packet, size)))
                    .isZero();
        }

        assertThat(router.highest()).isZero();
        assertThat(open(router, packet)).isEqualTo(3);
    }

    @Test
    void eachDirectionAndEachSecretMakesAnotherKey() {
        byte[] packet = seal();

        assertThat(open(client, packet)).isZero();
        assertThat(open(PacketCipher.forRouter(7, CLIENT, new Token(3, 5)), packet))
                .isZero();
        assertThat(open(PacketCipher.forRouter(7, new Token(0, 2), ROUTER), packet))
                .isZero();
    }

    private byte[] seal() {
        byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES];
        return Arrays.copyOf(packet, client.seal(BODY, 0, BODY.length, packet));
    }

    private int open(PacketCipher end, byte[] packet) {
        return end.open(packet, packet.length, opened);
    }
}
