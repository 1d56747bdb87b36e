package dev.waystation.it.home;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Namespace;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Program;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.portmap.MappedRouter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("ci")
class PortMappingTest {
    private static final String BOTH = "enable_natpmp=yes\nenable_upnp=yes";

    private final Log log = new Log();
    private final List<Program> programs = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void endProcesses() {
        programs.forEach(Program::discard);
    }

    @ParameterizedTest
    @CsvSource({"yes, no, NAT-PMP", "no, yes, UPnP"})
    void aFriendOutsideGetsInByTheInviteAndTheMappingEndsWithTheGame(String natPmp, String upnp, String protocol)
            throws Exception {
        try (HomeNetwork home = new HomeNetwork(HomeNetwork.PUBLIC)) {
            home.startMiniupnpd(folder, "enable_natpmp=" + natPmp, "enable_upnp=" + upnp);
            Program ada = start("Ada", home.computer, Host.class);

            assertThat(log.awaitLine(0, "Ada: status ")).startsWith("MAPPED").contains(protocol);
            String invite = log.awaitLine(0, "Ada: invite ");
            assertThat(invite).contains("//11.0.0.1:47800/", "pin=");
            start("Ben", home.friend, Friend.class, invite);
            log.awaitLine(0, "Ben: joined Den");
            assertThat(home.forwarding()).contains("192.168.7.20:47800");

            ada.tell("leave");
            log.awaitLine(0, "Ada: closed");
            Patience.await("the mapping to go").until(() -> !home.forwarding().contains("dnat"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"enable_natpmp=yes\nenable_upnp=no", "enable_natpmp=no\nenable_upnp=yes"})
    void behindTheProvidersNatThePlayerIsToldSoAndTheInviteIsForTheLan(String protocol) throws Exception {
        try (HomeNetwork home = new HomeNetwork(HomeNetwork.PROVIDERS_NAT)) {
            home.startMiniupnpd(folder, protocol);

            assertThat(statusOfAHostIn(home)).startsWith("NO_PUBLIC_ADDRESS").contains("provider's NAT");
        }
    }

    @Test
    void aGatewayThatForbidsMappingIsNamed() throws Exception {
        try (HomeNetwork home = new HomeNetwork(HomeNetwork.PUBLIC)) {
            home.startMiniupnpd(folder, BOTH, "deny 0-65535 0.0.0.0/0 0-65535");

            assertThat(statusOfAHostIn(home)).startsWith("REFUSED").contains("192.168.7.254", "by hand");
        }
    }

    @Test
    void withNoGatewayThePlayerIsToldWhatToSwitchOn() throws Exception {
        try (HomeNetwork home = new HomeNetwork(HomeNetwork.PUBLIC)) {
            assertThat(statusOfAHostIn(home)).startsWith("NO_GATEWAY").contains("switch on UPnP");
        }
    }

    @Test
    void theCommandPrintsItsPublicAddressAndRemovesTheMappingOnSigterm() throws Exception {
        try (HomeNetwork home = new HomeNetwork(HomeNetwork.PUBLIC)) {
            home.startMiniupnpd(folder, BOTH);
            Program router = start("router", home.computer, Waystation.class, "serve", "--map-port");

            log.awaitLine(0, "router:   11.0.0.1:47800  (from the internet)");
            assertThat(home.forwarding()).contains("192.168.7.20:47800");
            router.stop();
            assertThat(home.forwarding()).doesNotContain("dnat");
        }
    }

    private String statusOfAHostIn(HomeNetwork home) throws Exception {
        start("Ada", home.computer, Host.class);
        assertThat(log.awaitLine(0, "Ada: invite ")).contains("//192.168.7.20:47800/");
        assertThat(home.forwarding()).doesNotContain("dnat");
        return log.awaitLine(0, "Ada: status ");
    }

    private Program start(String name, Namespace machine, Class<?> main, Object... arguments) throws IOException {
        Program program = new Program(name, log, List.of(), main, arguments).in(machine);
        programs.add(program);
        return program.start();
    }

    private static Multiplayer<byte[]> game() {
        return Multiplayer.game("test/1").timeout(Patience.DEADLINE).build();
    }

    static final class Host {
        private Host() {}

        public static void main(String[] arguments) throws Exception {
            MappedRouter router = MappedRouter.of(Router.onLan().tls(TlsIdentity.pem(TlsIdentity.newSelfSignedPem())));
            Session<byte[]> session =
                    game().host(router, SessionOptions.named("Den").unlisted());
            session.joined().await();
            System.out.println(
                    "status " + router.status().kind() + " " + router.status().message());
            System.out.println("invite " + session.invite().orElseThrow());
            System.in.read();
            session.leave();
            System.out.println("closed " + session.closed().await().kind());
            Thread.currentThread().join();
        }
    }

    static final class Friend {
        private Friend() {}

        public static void main(String[] arguments) throws Exception {
            System.out.println("joined "
                    + game().join(Invite.parse(arguments[0])).joined().await().name());
            Thread.currentThread().join();
        }
    }
}
