package dev.waystation.it.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Namespace;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Tools;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ada's computer has a VPN's adapter, and then a LAN with the default route and a server. */
@Tag("ci")
class InvitesAndDiallingTest {
    private final Log log = new Log();
    private final List<Program> programs = new ArrayList<>();

    @AutoClose
    private final Namespace computer = new Namespace();

    @AutoClose
    private final Namespace server = new Namespace();

    private Path hosts;
    private Program ada;
    private int sessions;

    InvitesAndDiallingTest() throws IOException {}

    @BeforeEach
    void layCables(@TempDir Path folder) throws IOException {
        computer.connect("vpn", "10.147.17.5/24", server, "10.147.17.6/24");
        computer.connect("lan", "192.168.7.10/24", server, "192.168.7.20/24");
        computer.run("ip route add default via 192.168.7.1");
        hosts = Files.writeString(
                folder.resolve("hosts"), "127.0.0.1 localhost\n192.168.7.20 play.test\n2001:db8::1 play.test\n");
        ada = new Program("Ada", log, List.of("-Djdk.net.hosts.file=" + hosts), Host.class)
                .in(computer)
                .start();
        programs.add(ada);
    }

    @AfterEach
    void endProcesses() {
        programs.forEach(Program::discard);
    }

    @Test
    void aRouterOnTheHostsComputerIsNamedByTheLanFirstAndThenByTheVpn() throws Exception {
        assertThat(host("embedded")).isEqualTo("[192.168.7.10:47900, 10.147.17.5:47900]");

        serve("router", computer, "--discovery");
        for (String way : List.of("localhost", "127.0.0.1", "search", "search", "search")) {
            assertThat(host(way)).as(way).isEqualTo("[192.168.7.10:47800, 10.147.17.5:47800]");
        }
        assertThat(host("10.147.17.5")).as("chosen on purpose").isEqualTo("[10.147.17.5:47800, 192.168.7.10:47800]");
    }

    @Test
    void aRouterThatListensOnLoopbackAloneIsNamedSoUnlessItHasAPublicAddress() throws Exception {
        serve("private", computer, "--host", "127.0.0.1");
        serve("public", computer, "--host", "127.0.0.1", "--port", "47810", "--public-address", "wss://eu1,eu1:5");

        assertThat(host("localhost")).isEqualTo("[localhost:47800]");
        assertThat(host("localhost:47810")).isEqualTo("[eu1:5]");
    }

    @Test
    void aNameWithAnAddressOfEachFamilyIsRefusedTrulyAndSurvivesALostSyn() throws Exception {
        assertThat(host("play.test")).endsWith("Connection refused");

        serve("router", server);
        server.run(Tools.require("nft", "nftables") + " 'table inet t { chain i { type filter hook input priority 0;"
                + " tcp dport 47800 tcp flags syn numgen inc mod 1000 < 2 drop; }; }'");
        assertThat(host("play.test")).isEqualTo("[play.test:47800]");
    }

    @Test
    void aRouterThatRestartsAtAnotherAddressKeepsItsPlayers() throws Exception {
        String state = hosts.resolveSibling("state").toString();
        Program old = serve("old", server, "--host", "192.168.7.20", "--state", state);
        Files.writeString(hosts, "192.168.7.20 eu\n");
        assertThat(host("eu")).isEqualTo("[eu:47800]");

        // The JDK's hosts file tells letter cases apart, which DNS does not.
        Files.writeString(hosts, "10.147.17.6 eu Eu eU EU\n");
        old.stop();
        serve("new", server, "--host", "10.147.17.6", "--state", state);

        log.awaitLine(0, "Ada: resumed");
    }

    private Program serve(String name, Namespace machine, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("serve"));
        arguments.addAll(List.of(options));
        Program router = new Program(name, log, List.of(), Waystation.class, arguments.toArray()).in(machine);
        programs.add(router.start());
        log.awaitLine(0, name + ": Router ");
        return router;
    }

    /** Returns the routers that the invites name, or why hosting failed. */
    private String host(String way) throws Exception {
        ada.tell(way);
        return log.awaitLine(0, "Ada: session " + ++sessions + " ");
    }

    static final class Host implements SessionListener<byte[]> {
        public static void main(String[] arguments) throws Exception {
            // The JVM remembers a name for longer than the grace, as by default it nearly does.
            System.setProperty("sun.net.inetaddr.ttl", "3600");
            Multiplayer<byte[]> net =
                    Multiplayer.game("test/1").timeout(Patience.DEADLINE).build();
            SessionOptions den = SessionOptions.named("Den");
            Scanner ways = new Scanner(System.in, UTF_8);
            for (int number = 1; ways.hasNext(); number++) {
                String way = ways.next();
                Session<byte[]> session = switch (way) {
                    case "embedded" -> net.host(Router.onLan().port(47900).discovery(false), den);
                    case "search" ->
                        net.host(
                                net.browse(BrowseOptions.lan().timeout(Patience.DEADLINE))
                                        .finished()
                                        .await()
                                        .get(0)
                                        .address(),
                                den);
                    default -> net.host(RouterAddress.parse(way), den);
                };
                session.dispatchOn(Runnable::run, new Host());
                System.out.println("session " + number + " " + outcomeOf(session));
            }
        }

        private static Object outcomeOf(Session<?> session) throws InterruptedException {
            try {
                session.joined().await();
                return session.invites().stream().map(invite -> invite.router()).toList();
            } catch (RouterException e) {
                return e.reason();
            }
        }

        @Override
        public void onMessage(Member from, byte[] message) {}

        @Override
        public void onResumed() {
            System.out.println("resumed");
        }
    }
}
