package dev.waystation.router.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.lane.LaneMessage;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.Probe;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.router.core.Counter;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatagramPortTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Token SECRET = new Token(1, 2);

    @Test
    void takesThePortAfterItsOwnOrAnyIfThatIsTakenUnlessItWasSet() throws Exception {
        int tcp;
        int udp;
        try (Router router = Router.onLoopback().start()) {
            tcp = router.port();
            udp = router.udpPort().orElseThrow();
        }
        assertThat(udp == tcp + 1 || !canBind(LOOPBACK, tcp + 1)).isTrue();
        try (DatagramSocket taken = new DatagramSocket(udp, LOOPBACK);
                Router router = Router.onLoopback().port(tcp).start()) {
            assertThat(router.udpPort().orElseThrow()).isNotEqualTo(taken.getLocalPort());
            assertThatThrownBy(Router.onLoopback().udpPort(udp)::start).isInstanceOf(PortInUseException.class);
        }
    }

    /** A connected socket takes packets only from the address that it dialled, as a player's firewall does. */
    @ParameterizedTest
    @CsvSource({
        "BEST,127.0.0.1",
        "BEST,127.0.0.2",
        "BEST,::1",
        "PORTABLE,127.0.0.1",
        "PORTABLE,127.0.0.2",
        "PORTABLE,::1"
    })
    void answersFromTheAddressThatWasDialled(SocketKind sockets, String literal) throws Exception {
        InetAddress dialled = InetAddress.getAllByName(literal)[0];
        assumeTrue(canBind(dialled, 0), "this machine lacks " + literal);
        try (Router router =
                        sockets.apply(Router.onLan().discovery(false).port(0)).start();
                Socket link = new Socket(dialled, router.port());
                DatagramSocket udp = new DatagramSocket()) {
            LaneMessage.Offer offer = open(link, dialled);
            PacketCipher cipher = PacketCipher.forClient(offer.laneId(), SECRET, offer.secret());
            udp.connect(dialled, offer.port());
            udp.setSoTimeout(200);

            await().ignoreException(SocketTimeoutException.class).until(() -> {
                Probe challenge = probe(udp, cipher, 0);
                return probe(udp, cipher, challenge.challenge()).kind() == Probe.Kind.ECHO;
            });
            assertThat(canBind(dialled, offer.port())).isFalse();
            udp.send(new DatagramPacket(new byte[5000], 5000));
            await().until(() -> router.counters().get(Counter.DATAGRAMS_REJECTED) == 1);
        }
    }

    private static LaneMessage.Offer open(Socket link, InetAddress dialled) throws Exception {
        WireString name = WireString.cut("Ada", 9);
        List<LaneMessage.Offer> offers = new ArrayList<>();
        FrameDecoder decoder = new FrameDecoder((kind, header, payload) -> {
            if (kind == FrameType.LANE_OFFER) {
                offers.add(LaneMessage.Offer.read(new PayloadReader(payload)));
            }
        });
        link.setSoTimeout(10_000);
        link.getOutputStream()
                .write(new ClientMessage.Hello(name, FrameHeader.VERSION, Feature.all())
                        .toFrame()
                        .array());
        link.getOutputStream()
                .write(new ClientMessage.Register(name, name, name, 2).toFrame().array());
        link.getOutputStream()
                .write(new LaneMessage.Open(1, SECRET, SecretBytes.of(dialled.getAddress()))
                        .toFrame()
                        .array());
        while (offers.isEmpty()) {
            byte[] next = link.getInputStream().readNBytes(1);
            assertThat(next).as("the router's next byte").isNotEmpty();
            decoder.feed(next, 0, 1);
        }
        return offers.get(0);
    }

    private static Probe probe(DatagramSocket udp, PacketCipher cipher, long challenge) throws Exception {
        byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES];
        byte[] body = new byte[packet.length];
        Probe probe = new Probe(Probe.Kind.SEARCH, 0, challenge, 0, 0);
        udp.send(new DatagramPacket(packet, probe.sealInto(packet, cipher, PacketCipher.MAX_BODY_BYTES)));
        DatagramPacket answer = new DatagramPacket(packet, packet.length);
        udp.receive(answer);
        return Probe.read(body, cipher.open(packet, answer.getLength(), body));
    }

    private static boolean canBind(InetAddress address, int port) {
        try (DatagramSocket socket = new DatagramSocket(null)) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(address, port));
            return true;
        } catch (SocketException e) {
            return false;
        }
    }
}
