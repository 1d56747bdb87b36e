package dev.waystation.it.client;

import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.PortInUseException;
import dev.waystation.router.service.Router;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class HostingTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    @Test
    void aGuestGetsTheHostsLastWordsAndThePortIsFreeAtOnce() throws Exception {
        Session<String> ada = text("Ada").build().host(Router.onLoopback(), DEN);
        SessionListing den = ada.joined().await();
        Session<String> ben = text("Ben").build().join(den);
        ben.joined().await();
        ada.broadcast("good night");
        ada.close();
        assertThat(Transcript.of(ben))
                .containsExactly("joined Den", "Ada: good night", "-Ada", "closed ROUTER_STOPPED");

        try (Session<String> again =
                text("Ada").build().host(Router.onLoopback().port(den.router().port()), DEN)) {
            assertThat(again.joined().await().router()).isEqualTo(den.router());
        }
    }

    @Test
    void aPortInUseIsAClosedEventThatNamesIt() throws Exception {
        try (Table taken = new Table()) {
            Session<String> ada = text("Ada").build().host(Router.onLoopback().port(taken.router.port()), DEN);
            assertThat(Transcript.of(ada)).containsExactly("closed CANNOT_HOST");
            Reason reason = ada.closed().await();
            assertThat(reason.message()).contains("" + taken.router.port());
            assertThat(reason.cause()).containsInstanceOf(PortInUseException.class);
        }
    }

    @Test
    void aPortWhereNobodyListensIsUnreachable() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Session<String> ben =
                    text("Ben").build().join(RouterAddress.of("127.0.0.1", notListening.getLocalPort()), 1);
            assertThat(Transcript.of(ben)).containsExactly("closed UNREACHABLE");
        }
    }

    @Test
    void playsOverIpv6() throws Exception {
        InetAddress loopback = InetAddress.getAllByName("::1")[0];
        assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this machine has no IPv6 loopback");
        try (Session<String> ada = text("Ada").build().host(Router.onLoopback().host(loopback), DEN)) {
            SessionListing den = ada.joined().await();
            try (Session<String> ben = text("Ben")
                    .build()
                    .join(RouterAddress.parse("[::1]:" + den.router().port()), den.id())) {
                ben.joined().await();
                ben.broadcast("six");
                assertThat(Table.receive(ada, 1)).containsExactly("six");
            }
        }
    }
}
