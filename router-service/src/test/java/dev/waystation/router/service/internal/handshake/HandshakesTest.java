package dev.waystation.router.service.internal.handshake;

import static dev.waystation.router.service.testing.RawClient.broadcast;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.SocketKind;
import dev.waystation.router.service.testing.FrameStream;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.RawWebSocket;
import dev.waystation.router.service.testing.Route;
import dev.waystation.router.service.testing.TlsClient;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a socket is allowed before its first frame. */
class HandshakesTest {
    private static final String PROXY_V2 = "0d0a0d0a000d0a515549540a";

    private static Router start(Route route, Limit limit, long value) throws IOException {
        return route.apply(Router.onLoopback())
                .limits(Limits.defaults().with(limit, value))
                .start();
    }

    private static void awaitCount(Router router, Counter counter, long count) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> assertThat(router.counters()).containsEntry(counter, count));
    }

    private static RawClient after(Router router, byte[] header) throws IOException {
        Socket socket = Route.PLAIN.dial(router);
        socket.getOutputStream().write(header);
        return new RawClient(FrameStream.of(socket, socket));
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN_BY_PROXY", "TLS", "WS", "WSS_BY_PROXY"})
    void aSilentSocketTakesAPlaceAndTheNextIsToldWhyThroughItsOwnLayers(Route route) throws Exception {
        try (Router router = start(route, Limit.CONNECTIONS, 1)) {
            try (Socket silent = route.dial(router)) {
                awaitCount(router, Counter.CONNECTIONS, 1);
                try (RawClient late = new RawClient(route.open(router))) {
                    late.send(RawClient.hello());
                    assertThat(late.readError()).startsWith("router full");
                    assertThat(late.isAtEnd()).isTrue();
                }
                silent.shutdownOutput();
            }
            awaitCount(router, Counter.CONNECTIONS, 0);
            new RawClient(route.open(router)).greet().close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN_BY_PROXY", "TLS", "WS"})
    void halfAHandshakeEndsAtTheDeadlineForHello(Route route) throws Exception {
        String start = route == Route.TLS ? "\026\003\001\002" : route == Route.WS ? "GET / HT" : "PROXY TCP4 19";
        try (Router router = start(route, Limit.HELLO_TIMEOUT, 50);
                Socket socket = route.dial(router)) {
            socket.getOutputStream().write(start.getBytes(ISO_8859_1));
            awaitCount(router, Counter.CLOSED_HELLO_TIMEOUT, 1);
            awaitCount(router, Counter.CONNECTIONS, 0);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN_BY_PROXY", "WSS_BY_PROXY"})
    void quotasCountThePlayerBehindTheBalancer(Route route) throws Exception {
        try (Router router = start(route, Limit.CONNECTIONS_PER_ADDRESS, 1);
                RawClient ada = new RawClient(route.open(router, "192.0.2.1")).greet();
                RawClient ben = new RawClient(route.open(router, "192.0.2.2")).greet();
                RawClient adaAgain = new RawClient(route.open(router, "192.0.2.1"))) {
            adaAgain.send(RawClient.hello());
            assertThat(adaAgain.readError()).contains("from one address");
            ada.hostFor(ben);
        }
    }

    @Test
    void aBinaryHeaderNamesThePlayerTooWhateverElseItCarries() throws Exception {
        String addresses = "20010db8%024d".formatted(1) + "20010db8%024d".formatted(9) + "138801bb";
        byte[] withExtension = HexFormat.of().parseHex(PROXY_V2 + "2121002a" + addresses + "e00003616263");
        byte[] sameNetwork = "PROXY TCP6 2001:db8::2 2001:db8::9 5000 443\r\n".getBytes(ISO_8859_1);
        try (Router router = start(Route.PLAIN_BY_PROXY, Limit.CONNECTIONS_PER_ADDRESS, 1);
                RawClient first = after(router, withExtension).greet();
                RawClient healthCheck = after(router, HexFormat.of().parseHex(PROXY_V2 + "20000000"))
                        .greet();
                RawClient second = after(router, sameNetwork)) {
            assertThat(second.readError()).contains("from one address");
            first.hostFor(healthCheck);
        }
    }

    @Test
    void aHeaderFromAnyoneElseIsAProtocolError() throws Exception {
        RouterConfig config = Router.onLoopback().trustedProxies(List.of(AddressRange.parse("10.0.0.0/8")));
        try (Router router = config.start();
                RawClient forger = after(router, "PROXY TCP4 10.0.0.1 10.0.0.2 1 2\r\n".getBytes(ISO_8859_1))) {
            assertThat(forger.readError()).startsWith("protocol error");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PROXY TCP4 localhost 192.0.2.9 1 2\r\n", "GET / HTTP/1.1\r\nHost: a\r\n\r\n"})
    void aBalancerMustSendAValidHeader(String text) throws Exception {
        try (Router router = Route.PLAIN_BY_PROXY.apply(Router.onLoopback()).start();
                RawClient client = after(router, text.getBytes(ISO_8859_1))) {
            assertThat(client.isAtEnd()).isTrue();
            awaitCount(router, Counter.CLOSED_HANDSHAKE_FAILED, 1);
            awaitCount(router, Counter.CONNECTIONS, 0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void plainAndEncryptedClientsShareAPortAndASession(SocketKind sockets) throws Exception {
        try (Router router = sockets.router().tls(Route.IDENTITY).start();
                RawClient stock = new RawClient(Route.PLAIN.open(router));
                RawClient secure = new RawClient(Route.TLS.open(router)).greet()) {
            for (byte next : RawClient.hello()) {
                stock.send(new byte[] {next});
                router.counters(); // Lets the router read that byte alone.
            }
            stock.read(FrameType.WELCOME);
            stock.hostFor(secure);
            secure.send(broadcast(new byte[] {7}));
            assertThat(stock.read(FrameType.GAME_DATA)).containsExactly(7);
        }
    }

    @Test
    void aRouterThatTakesOnlyTlsSaysSoOnBothPorts() throws Exception {
        RouterConfig config = Router.onLoopback().tls(Route.IDENTITY).tlsOnly(true);
        try (Router router = config.webSocketPort(0).start();
                Socket tcp = Route.connect(router, router.port());
                Socket web = Route.WS.dial(router)) {
            RawClient plain = new RawClient(FrameStream.of(tcp, tcp));
            plain.send(RawClient.hello());
            assertThat(plain.readError()).contains("only TLS", "tls://");
            assertThat(plain.isAtEnd()).isTrue();
            assertThat(new RawWebSocket(web).upgrade("/")).startsWith("HTTP/1.1 403 ");
        }
    }

    @ParameterizedTest
    @EnumSource
    void framesMayComeWithTheHandshakesLastRecordAndBothEnds(SocketKind sockets) throws Exception {
        try (Router router = Route.TLS.apply(sockets.router()).start();
                Socket socket = Route.TLS.dial(router)) {
            TlsClient client = new TlsClient();
            socket.getOutputStream().write(client.output());
            while (client.isShakingHands()) {
                client.receive(ByteBuffer.wrap(socket.getInputStream().readNBytes(1)));
            }
            client.send(RawClient.hello());
            client.engine.closeOutbound();
            socket.getOutputStream().write(client.output());
            socket.shutdownOutput();

            byte[] frames =
                    client.receive(ByteBuffer.wrap(socket.getInputStream().readAllBytes()));
            assertThat(new FrameHeader().wrap(frames, 0).checkFields()).isEqualTo(FrameType.WELCOME);
            assertThat(client.engine.isInboundDone()).as("close_notify").isTrue();
            awaitCount(router, Counter.CLOSED_BY_CLIENT, 1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TLS", "TLS_ON_JDK"})
    void tls12IsServedButNotRenegotiated(Route route) throws Exception {
        try (Router router = route.apply(Router.onLoopback()).start();
                SSLSocket socket = Route.encrypt(Route.TLS.dial(router))) {
            socket.setEnabledProtocols(new String[] {"TLSv1.2"});
            RawClient client = new RawClient(FrameStream.of(socket, socket)).greet();
            assertThatIOException().isThrownBy(() -> {
                socket.startHandshake();
                client.read(FrameType.ERROR);
            });
            awaitCount(router, Counter.CLOSED_LOST, 1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TLS", "TLS_ON_JDK"})
    void aDamagedTlsHandshakeIsCountedAndClosed(Route route) throws Exception {
        try (Router router = route.apply(Router.onLoopback()).start();
                RawClient client = after(router, HexFormat.of().parseHex("16030100080100000403030000"))) {
            client.socket.getInputStream().readAllBytes();
            awaitCount(router, Counter.CLOSED_HANDSHAKE_FAILED, 1);
            awaitCount(router, Counter.CONNECTIONS, 0);
        }
    }
}
