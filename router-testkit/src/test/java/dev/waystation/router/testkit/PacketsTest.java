package dev.waystation.router.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.wire.LittleEndian;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What someone who can see and send the lane's packets can do with them. */
class PacketsTest {
    private final TestNetwork net = TestNetwork.seeded(3);
    private final Machine laptop = net.machine("laptop");
    private final TestRouter router = net.machine("server").startRouter();
    private final InetSocketAddress stranger =
            new InetSocketAddress(net.machine("stranger").address(), 9);
    private final List<byte[]> seen = new ArrayList<>();
    private final List<byte[]> answers = new ArrayList<>();

    @BeforeEach
    void play() throws Exception {
        laptop.world.packetTap = seen::add;
        Session<byte[]> session = Multiplayer.game("race/1")
                .network(laptop.network())
                .build()
                .host(router.address(), SessionOptions.named("Track"));
        session.joined().await();
        net.every(Duration.ofMillis(20), () -> session.broadcastLatest(1, new byte[20]));
        net.run(Duration.ofMillis(1010));
        assertThat(router.count(Counter.UDP_MEMBERS)).isEqualTo(1);
    }

    @Test
    void forgedReplayedCutAndOversizedPacketsChangeNothingAndGetNoAnswer() {
        Map<Counter, Long> expected = new EnumMap<>(router.counters());
        for (byte[] packet : List.copyOf(seen)) {
            byte[] forged = packet.clone();
            forged[12]++; // A counter far ahead, which must not move the replay window.
            for (byte[] bad :
                    List.of(packet, forged, Arrays.copyOf(forged, 20), Arrays.copyOf(forged, 1201), new byte[0])) {
                inject(bad);
                expected.merge(Counter.DATAGRAMS_IN, 1L, Long::sum);
                expected.merge(Counter.DATAGRAMS_REJECTED, 1L, Long::sum);
                expected.merge(Counter.BYTES_IN, (long) bad.length, Long::sum);
            }
        }

        assertThat(router.counters()).isEqualTo(expected);
        net.run(Duration.ofSeconds(2));
        assertThat(answers).isEmpty();
        assertThat(router.count(Counter.UDP_MEMBERS)).isEqualTo(1);
    }

    @Test
    void packetThatIsRacedFromAnotherAddressEarnsOneChallengeNoLargerThanItself() {
        laptop.blockUdp(false, true);
        seen.clear();
        net.run(Duration.ofMillis(200));
        laptop.blockUdp(false, false);
        List<byte[]> stolen = List.copyOf(seen);
        stolen.forEach(this::inject);
        net.run(Duration.ofSeconds(2));

        assertThat(answers).hasSize(1);
        assertThat(stolen)
                .allSatisfy(packet -> assertThat(packet.length).isGreaterThanOrEqualTo(answers.get(0).length));
        assertThat(router.count(Counter.UDP_MEMBERS)).isEqualTo(1);
    }

    /** Under one key and counter, equal bodies give equal ciphertexts. Each socket's first probe is mostly zeros. */
    @Test
    void noKeyAndCounterAreUsedTwiceThroughResumesAndRestarts() {
        for (int i = 0; i < 5; i++) {
            laptop.cut();
            net.run(Duration.ofSeconds(1));
            router.restart(Duration.ofMillis(10));
            net.run(Duration.ofSeconds(1));
        }

        List<byte[]> full = seen.stream()
                .filter(packet -> packet.length == PacketCipher.MAX_PACKET_BYTES)
                .toList();
        assertThat(full.stream().filter(packet -> LittleEndian.u64(packet, 8) == 1))
                .hasSize(11);
        assertThat(full.stream().map(packet -> ByteBuffer.wrap(packet, 100, 32)))
                .doesNotHaveDuplicates();
    }

    private void inject(byte[] packet) {
        router.receive((recipient, answer, size) -> answers.add(Arrays.copyOf(answer, size)), stranger, packet);
    }
}
