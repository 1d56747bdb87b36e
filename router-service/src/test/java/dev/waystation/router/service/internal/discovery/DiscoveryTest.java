package dev.waystation.router.service.internal.discovery;

import static dev.waystation.router.core.Counter.DISCOVERY_ANSWERED;
import static dev.waystation.router.core.Counter.DISCOVERY_FOREIGN;
import static dev.waystation.router.core.Counter.DISCOVERY_LIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.SocketKind;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DiscoveryTest {
    private static final long SECOND = 1_000_000_000;

    private static final List<Subnet> SUBNETS = List.of(
            new Subnet(ip("127.0.0.1"), 8), new Subnet(ip("192.168.4.2"), 22), new Subnet(ip("198.51.100.7"), 24));

    private static InetAddress ip(String literal) {
        try {
            return InetAddress.getAllByName(literal)[0];
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theReplyGivesThePortInUseAndANameCutAtAWholeCharacter(SocketKind sockets) throws Exception {
        RouterConfig config =
                sockets.router().discovery(true).discoveryPort(0).id("den").name("玩".repeat(30));
        try (Router router = config.start();
                DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            socket.setSoTimeout(60_000);
            socket.connect(
                    InetAddress.getLoopbackAddress(), router.discoveryPort().orElseThrow());
            socket.send(new DatagramPacket(new byte[8], 8));
            socket.send(new DatagramPacket(Discovery.probe(), 8));
            DatagramPacket packet = new DatagramPacket(new byte[512], 512);
            socket.receive(packet);

            Discovery.Reply reply = Discovery.Reply.read(new PayloadReader(packet.getData(), 0, packet.getLength()));
            assertThat(reply.port()).isEqualTo(router.port());
            assertThat(reply.routerId().text()).isEqualTo("den");
            assertThat(reply.routerName().text()).isEqualTo("玩".repeat(21));
            assertThat(router.counters()).containsEntry(DISCOVERY_ANSWERED, 1L);
        }
    }

    @Test
    void onlyLocalNetworksAreAnswered() {
        DiscoveryPolicy policy = new DiscoveryPolicy(null, 400, () -> SUBNETS);

        for (String local : List.of("127.0.0.1", "10.1.2.3", "169.254.0.9", "198.51.100.200")) {
            assertThat(policy.judge(ip(local), false, 0)).as(local).isEqualTo(DISCOVERY_ANSWERED);
        }
        assertThat(policy.judge(ip("198.51.101.1"), false, 0)).isEqualTo(DISCOVERY_FOREIGN);
    }

    @Test
    void aRouterOnOneAddressAnswersBroadcastsOnlyFromThatSubnet() {
        DiscoveryPolicy policy = new DiscoveryPolicy(ip("192.168.4.2"), 400, () -> SUBNETS);

        assertThat(policy.judge(ip("192.168.7.254"), false, 0)).isEqualTo(DISCOVERY_ANSWERED);
        assertThat(policy.judge(ip("192.168.8.1"), false, 0)).isEqualTo(DISCOVERY_FOREIGN);
        assertThat(policy.judge(ip("127.0.0.1"), false, 0)).isEqualTo(DISCOVERY_FOREIGN);
        assertThat(policy.judge(ip("192.168.8.1"), true, 0)).isEqualTo(DISCOVERY_ANSWERED);
        assertThat(policy.judge(ip("203.0.113.1"), true, 0)).isEqualTo(DISCOVERY_FOREIGN);
    }

    @Test
    void theRateIsBoundedAndOneSourceCannotUseItUp() {
        DiscoveryPolicy policy = new DiscoveryPolicy(null, 8, () -> SUBNETS);

        for (int host = 1; host <= 8; host++) {
            assertThat(policy.judge(ip("10.0.0." + host), false, 0)).isEqualTo(DISCOVERY_ANSWERED);
            assertThat(policy.judge(ip("10.0.0." + host), false, 0)).isEqualTo(DISCOVERY_LIMITED);
        }
        assertThat(policy.judge(ip("10.0.0.9"), false, SECOND - 1)).isEqualTo(DISCOVERY_LIMITED);
        assertThat(policy.judge(ip("10.0.0.9"), false, SECOND)).isEqualTo(DISCOVERY_ANSWERED);
    }
}
