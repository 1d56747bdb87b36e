package dev.waystation.router.service.internal.handshake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.SocketKind;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.RawWebSocket;
import dev.waystation.router.service.testing.Route;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ForwardedForTest {
    private static final List<AddressRange> LOOPBACK = ranges("127.0.0.0/8", "::1");
    private static final AddressFilter ONLY_PLAYERS = AddressFilter.of(ranges("192.0.2.0/24"), ranges("192.0.2.66"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.1  | 192.0.2.1                        | 192.0.2.1
            10.0.0.1  | 198.51.100.6, 192.0.2.1          | 192.0.2.1
            10.0.0.1  | 10.0.0.7,192.0.2.1               | 192.0.2.1
            10.0.0.1  | 198.51.100.6, 192.0.2.1,10.0.0.2 | 192.0.2.1
            10.0.0.1  | nonsense, 192.0.2.1:5000         | 192.0.2.1
            10.0.0.1  | 2001:db8::1                      | 2001:db8::1
            10.0.0.1  | [2001:db8::1]:5000               | 2001:db8::1
            10.0.0.1  | 192.0.2.1, ::ffff:10.0.0.2       | 192.0.2.1
            10.0.0.1  | 10.0.0.3                         | 10.0.0.3
            10.0.0.1  |                                  | 10.0.0.1
            10.0.0.1  | ''                               | 10.0.0.1
            10.0.0.1  | 192.0.2.1,                       | 10.0.0.1
            10.0.0.1  | 192.0.2.1, unknown               | 10.0.0.1
            10.0.0.1  | localhost                        | 10.0.0.1
            10.0.0.1  | []:1                             | 10.0.0.1
            10.0.0.1  | 0.0.0.0                          | 10.0.0.1
            10.0.0.1  | ::                               | 10.0.0.1
            192.0.2.1 | 198.51.100.6                     | 192.0.2.1
            """)
    void onlyWhatTrustedProxiesAppendedIsBelieved(String peer, String header, String player) {
        assertThat(ForwardedFor.player(ip(peer), header, AddressRange.parse("10.0.0.0/8")::contains))
                .isEqualTo(ip(player));
    }

    @ParameterizedTest
    @EnumSource
    void quotasAndBansFallOnThePlayerAndNotOnTheProxy(SocketKind sockets) throws Exception {
        RouterConfig config = sockets.router()
                .webSocketPort(0)
                .trustedHttpProxies(LOOPBACK)
                .restrict(ONLY_PLAYERS)
                .limits(Limits.defaults().with(Limit.CONNECTIONS_PER_ADDRESS, 1));
        try (Router router = config.start();
                RawClient ada = open(router, "", "192.0.2.1").greet();
                RawClient ben = open(router, "", "192.0.2.2").greet();
                RawClient adaAgain = open(router, "", "192.0.2.3", "192.0.2.1");
                RawClient banned = open(router, "", "192.0.2.4, 192.0.2.66")) {
            adaAgain.send(RawClient.hello());

            assertThat(adaAgain.readError()).contains("from one address");
            assertThat(banned.readError()).contains("does not serve your address");
            ada.hostFor(ben);
        }
    }

    @Test
    void theHeaderCountsForNothingFromAnyoneElse() throws Exception {
        RouterConfig config = Router.onLoopback().webSocketPort(0).restrict(ONLY_PLAYERS);
        try (Router router = config.trustedHttpProxies(ranges("10.0.0.0/8")).start();
                RawClient stranger = open(router, "", "192.0.2.1")) {
            assertThat(stranger.readError()).contains("does not serve your address");
        }
    }

    @Test
    void onTheTcpPortTheProxyIsJudgedAsAnyoneIs() throws Exception {
        RouterConfig config = Router.onLoopback().tls(Route.IDENTITY).restrict(ONLY_PLAYERS);
        try (Router router = config.trustedHttpProxies(LOOPBACK).start();
                RawClient client = new RawClient(Route.TLS.open(router))) {
            assertThat(client.readError()).contains("does not serve your address");
        }
    }

    @Test
    void behindABalancerItIsTheAddressInTheProxyHeaderThatMustBeTrusted() throws Exception {
        RouterConfig config = Router.onLoopback().webSocketPort(0).restrict(ONLY_PLAYERS);
        try (Router router = config.trustedProxies(LOOPBACK)
                        .trustedHttpProxies(ranges("10.0.0.0/8", "127.0.0.1"))
                        .start();
                RawClient proxied = open(router, "PROXY TCP4 10.0.0.1 10.0.0.9 5000 80\r\n", "192.0.2.1");
                RawClient direct = open(router, "PROXY TCP4 192.0.2.66 10.0.0.9 5000 80\r\n", "192.0.2.2")) {
            proxied.greet();
            assertThat(direct.readError()).contains("does not serve your address");
        }
    }

    /** Each value is a header line of its own. */
    private static RawClient open(Router router, String preamble, String... forwardedFor) throws IOException {
        Socket socket = Route.WS.dial(router);
        socket.getOutputStream().write(preamble.getBytes(ISO_8859_1));
        RawWebSocket webSocket = new RawWebSocket(socket);
        String[] headers = Stream.of(forwardedFor)
                .map(value -> "X-Forwarded-For: " + value)
                .toArray(String[]::new);
        assertThat(webSocket.upgrade("/", headers)).startsWith("HTTP/1.1 101 ");
        return new RawClient(webSocket.asLine(socket));
    }

    private static List<AddressRange> ranges(String... texts) {
        return Stream.of(texts).map(AddressRange::parse).toList();
    }

    private static InetAddress ip(String literal) {
        return NetUtil.createInetAddressFromIpAddressString(literal);
    }
}
