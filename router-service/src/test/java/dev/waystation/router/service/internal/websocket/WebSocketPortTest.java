package dev.waystation.router.service.internal.websocket;

import static dev.waystation.router.service.testing.RawWebSocket.frame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.RawWebSocket;
import dev.waystation.router.service.testing.Route;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketPortTest {
    @AutoClose
    private final Router router = Router.onLoopback()
            .webSocketPort(0)
            .allowedOrigins(List.of("https://play.example"))
            .start();

    @AutoClose
    private final Socket socket = Route.WS.dial(router);

    private final RawWebSocket client = new RawWebSocket(socket);

    WebSocketPortTest() throws IOException {}

    @Test
    void framesInFragmentsMayComeWithTheRequestAndHavePingsBetweenThem() throws Exception {
        byte[] hello = RawClient.hello();
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.write(RawWebSocket.request("/?from=test").getBytes(ISO_8859_1));
        all.write(frame(0x02, Arrays.copyOf(hello, 3)));
        all.write(frame(0x89, new byte[] {4, 2}));
        all.write(frame(0x80, Arrays.copyOfRange(hello, 3, 9)));
        all.write(frame(0x82, new byte[0]));
        all.writeTo(socket.getOutputStream());

        assertThat(client.response()).contains(" 101 ", "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
        RawWebSocket.Frame pong = client.receive();
        assertThat(pong.first()).isEqualTo(0x8A);
        assertThat(pong.payload().array()).containsExactly(4, 2);

        client.send(0x82, Arrays.copyOfRange(hello, 9, hello.length));
        new RawClient(client.asLine(socket)).read(FrameType.WELCOME);
    }

    @Test
    void aMessageIsReadBeforeItEndsHoweverLargeItClaimsToBe() throws Exception {
        client.upgrade("/");
        socket.getOutputStream().write(HexFormat.of().parseHex("82ff7fffffffffffffff00000000"));
        socket.getOutputStream().write(RawClient.hello());
        new RawClient(client.asLine(socket)).read(FrameType.WELCOME);
    }

    @ParameterizedTest
    @CsvSource({"818100000000ff, 1003", "8201ff, 1002", "c28000000000, 1002", "808000000000, 1002"})
    void aWrongFrameClosesWithItsStatus(String hex, short status) throws Exception {
        client.upgrade("/");
        socket.getOutputStream().write(HexFormat.of().parseHex(hex));
        assertThat(new RawClient(client.asLine(socket)).readError()).startsWith("protocol error: a WebSocket ");
        RawWebSocket.Frame close = client.receive();
        assertThat(close.first()).isEqualTo(RawWebSocket.CLOSE);
        assertThat(close.payload().getShort()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "/, Origin: https://play.example, 101",
        "/, Origin: https://evil.example, 403",
        "/any/path?x=1, Accept: *, 101",
        "/, no colon, 400"
    })
    void answersWithTheFittingStatus(String path, String header, int status) throws Exception {
        assertThat(client.upgrade(path, header)).startsWith("HTTP/1.1 " + status + " ");
    }

    @ParameterizedTest
    @CsvSource({"'site.example:443, inner.example', 101", "other.example, 403"})
    void aSitesOwnPageIsLetInByTheHostThatItsProxyNames(String forwardedHost, int status) throws Exception {
        try (Router byDefault = Route.WS.apply(Router.onLoopback()).start();
                Socket proxy = Route.WS.dial(byDefault)) {
            assertThat(new RawWebSocket(proxy)
                            .upgrade("/", "Origin: https://site.example", "X-Forwarded-Host: " + forwardedHost))
                    .startsWith("HTTP/1.1 " + status + " ");
        }
    }

    @Test
    void aBrowsersAddressBarIsToldWhatThisIs() throws Exception {
        socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: a\r\n\r\n".getBytes(ISO_8859_1));
        assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                .contains(" 426 ", "takes only WebSockets");
    }

    @Test
    void headersHaveABound() throws Exception {
        assertThat(client.upgrade("/", "Cookie: " + "a".repeat(17_000))).startsWith("HTTP/1.1 400 ");
    }
}
