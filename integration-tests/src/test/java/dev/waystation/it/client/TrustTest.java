package dev.waystation.it.client;

import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import dev.waystation.it.support.Project;
import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which routers a client accepts, and what it says of the others. The sample certificate names localhost alone. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrustTest {
    private static final Path SAMPLES = Project.ROOT.resolve("router-service/src/test/resources/tls");
    private static final Path CERTIFICATE = SAMPLES.resolve("ec-sec1.crt");
    private static final SessionOptions DEN = SessionOptions.named("Den");

    @AutoClose
    private final Router router = Router.onLoopback()
            .tls(TlsIdentity.files(CERTIFICATE, SAMPLES.resolve("ec-sec1.key")))
            .webSocketPort(0)
            .start();

    TrustTest() throws IOException {}

    private RouterAddress at(String host, Transport transport) {
        int port = transport.isWebSocket() ? router.webSocketPort().orElseThrow() : router.port();
        return RouterAddress.of(host, port).over(transport);
    }

    private static Multiplayer.Builder<String> trusting() throws IOException {
        return text("Ada").network(Network.trusting(CERTIFICATE));
    }

    private static Reason failure(Multiplayer.Builder<String> player, RouterAddress router) throws Exception {
        return player.build().host(router, DEN).closed().await();
    }

    private static void assertUntrusted(Reason reason, String words) {
        assertThat(reason.kind()).isEqualTo(Reason.Kind.UNTRUSTED);
        assertThat(reason.message()).contains(words);
    }

    @ParameterizedTest
    @EnumSource(names = {"TLS", "WSS"})
    void aTrustedCertificateMustNameTheHost(Transport transport) throws Exception {
        try (Session<String> session = trusting().build().host(at("localhost", transport), DEN)) {
            assertThat(session.joined().await().router()).isEqualTo(at("localhost", transport));
        }
        assertUntrusted(failure(trusting(), at("127.0.0.1", transport)), "127.0.0.1 found");
    }

    @Test
    void byDefaultOnlyTheSystemsAuthoritiesCount() throws Exception {
        assertUntrusted(failure(text("Ada"), at("localhost", Transport.TLS)), "no trusted authority");
    }

    @Test
    void aPinOverrulesTheAuthoritiesBothWays() throws Exception {
        Fingerprint right = router.fingerprint().orElseThrow();
        try (Session<String> session =
                text("Ada").build().host(at("127.0.0.1", Transport.TLS).pinned(right), DEN)) {
            assertThat(session.joined().await().router().pin()).contains(right);
        }
        RouterAddress other = at("localhost", Transport.TLS).pinned(Fingerprint.parse("0".repeat(64)));
        assertUntrusted(failure(trusting(), other), right + ", not the pinned one");
    }

    @Test
    void aHomeHostsInviteCarriesItsCertificate(@TempDir Path folder) throws Exception {
        TlsIdentity home = TlsIdentity.selfSigned(folder.resolve("home.pem"));
        try (Session<String> ada =
                text("Ada").build().host(Router.onLoopback().tls(home).tlsOnly(true), DEN)) {
            ada.joined().await();
            String link = ada.invite().orElseThrow().toString();
            assertThat(link).endsWith("?pin=" + home.check());
            try (Session<String> ben = text("Ben").build().join(Invite.parse(link))) {
                ben.joined().await();
                ben.broadcast("in private");
                assertThat(Table.receive(ada, 1)).containsExactly("in private");
            }
        }
    }

    @Test
    void theWrongTransportOrPathIsExplained() throws Exception {
        try (Table plain = new Table()) {
            RouterAddress address = plain.address();
            assertThat(failure(text("Ada"), address.over(Transport.TLS)).message())
                    .contains("does it offer TLS on that port?");
            assertThat(failure(text("Ada"), address.over(Transport.WS)).message())
                    .contains("no WebSocket on that port");
        }
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.start();
        try {
            Reason lost = failure(
                    text("Ada"),
                    RouterAddress.parse("ws://127.0.0.1:" + site.getAddress().getPort() + "/play"));
            assertThat(lost.kind()).isEqualTo(Reason.Kind.UNREACHABLE);
            assertThat(lost.message()).contains("404 Not Found");
        } finally {
            site.stop(0);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TLS", "WS"})
    void aHandshakeThatGetsNoAnswerCanBeCancelledAndLetsGoOfItsSocket(Transport transport) throws Exception {
        try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            RouterAddress address = RouterAddress.of("127.0.0.1", mute.getLocalPort());
            Session<String> ada = trusting().build().host(address.over(transport), DEN);
            try (Socket accepted = mute.accept()) {
                assertThat(accepted.getInputStream().read()).isPositive();
                ada.leave();
                assertThat(Transcript.of(ada)).containsExactly("closed CANCELLED");
                assertThat(accepted.getInputStream().readAllBytes()).isNotEmpty();
            }
        }
    }

    @Test
    void aFileWithoutAuthoritiesIsRefused() {
        assertThatIOException()
                .isThrownBy(() -> Network.trusting(SAMPLES.resolve("ec-sec1.key")))
                .withMessageContaining("ec-sec1.key must hold PEM certificates");
    }
}
