package dev.waystation.it.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.AgainstEachRelease;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Release;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.game.KeyFile;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Maps, accounts, roles and lists beside a client or a router of a release that has none of them. */
class SharedStateCompatibilityTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    private final Log log = new Log();
    private final List<Session<String>> sessions = new ArrayList<>();
    private final List<Program> programs = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        sessions.forEach(Session::leave);
        programs.forEach(Program::discard);
    }

    @AgainstEachRelease
    void anOldMemberPlaysBesideMapsAccountsAndLists(Release release) throws Exception {
        try (Router router = Router.onLoopback().start()) {
            Session<String> ada = host(withAccount("Ada"), RouterAddress.of(router.localAddress()), DEN);
            loot(ada).put("gem", "red").await();
            start(release, EchoPlayer.class, inviteOf(ada));
            int old = Integer.parseInt(log.awaitLine(0, "old: joined as "));
            Session<String> ben = seated(withAccount("Ben").build().join(inviteOf(ada)));

            loot(ben).putOwned("torch", "lit", SharedMap.WhenOwnerLeaves.REMOVE).await();
            ben.send(List.of(old, ada.self().id()), "list");
            assertThat(receive(ada, 2)).containsExactly("list", "list from Ben of 3");
            assertThat(loot(ada).snapshot()).isEqualTo(Map.of("gem", "red", "torch", "lit"));

            ada.broadcastExcept(old, "not for the old one");
            ada.broadcastExcept(ben.self().id(), "all but Ben");
            assertThat(receive(ada, 1)).containsExactly("all but Ben from Ada of 3");

            ben.close();
            ada.broadcast("alone");
            assertThat(receive(ada, 1)).containsExactly("alone from Ada of 2");
            assertThat(loot(ada).snapshot()).containsOnlyKeys("gem");
            assertThat(ada.member(old).orElseThrow().account()).isEmpty();
        }
    }

    @AgainstEachRelease
    void anOldClientIsToldWhyASessionWithRolesRefusesIt(Release release) throws Exception {
        try (Router router = Router.onLoopback().start()) {
            RouterAddress address = RouterAddress.of(router.localAddress());
            start(
                    release,
                    EchoPlayer.class,
                    inviteOf(host(game("Ada"), address, DEN.spectators(1))),
                    inviteOf(host(game("Ben"), address, DEN.authority())),
                    inviteOf(host(game("Cy"), address, DEN)));

            log.awaitLine(0, "old: joined as ");

            assertThat(log.since(0))
                    .filteredOn(line -> line.startsWith("old: refused"))
                    .hasSize(2)
                    .allSatisfy(line -> assertThat(line).contains("BUILD_MISMATCH", "your version of Waystation"));
        }
    }

    @AgainstEachRelease
    void onAnOldRouterAListGoesAsCopiesAndTheRestIsUnsupported(Release release) throws Exception {
        RouterAddress router = RouterAddress.of("127.0.0.1", Ports.free());
        start(release, Waystation.class, "serve", "--host=127.0.0.1", "--port=" + router.port());
        log.awaitLine(0, "old: Router ");
        Session<String> ada = host(game("Ada"), router, DEN);
        Session<String> ben = seated(game("Ben").build().join(inviteOf(ada)));
        Session<String> cy = seated(game("Cy").build().join(inviteOf(ada)));

        assertUnsupported(loot(ada).put("gem", "red"));
        assertThatThrownBy(ada::time).isInstanceOf(UnsupportedOperationException.class);
        assertUnsupported(withAccount("Di").build().join(inviteOf(ada)).joined());
        assertUnsupported(game("Di").token("a.b.c").build().join(inviteOf(ada)).joined());
        assertUnsupported(game("Di").build().asSpectator().join(inviteOf(ada)).joined());
        assertUnsupported(game("Di").build().host(router, DEN.authority()).joined());

        cy.send(List.of(ada.self().id(), ben.self().id()), "both");
        cy.broadcastExcept(ada.self().id(), "all but Ada");
        cy.sendToOwner("owner");
        cy.broadcastIncludingSelf("end");
        assertThat(receive(ada, 3)).containsExactly("both", "owner", "end");
        assertThat(receive(ben, 3)).containsExactly("both", "all but Ada", "end");
        assertThat(receive(cy, 1)).containsExactly("end");
    }

    private static void assertUnsupported(Request<?> request) {
        assertThatThrownBy(request::await).isInstanceOfSatisfying(RouterException.class, failure -> {
            assertThat(failure.reason().kind()).isEqualTo(Reason.Kind.UNSUPPORTED);
            assertThat(failure.reason().message()).contains("0.2.0");
        });
    }

    private static List<String> receive(Session<String> session, int count) throws InterruptedException {
        List<String> messages = new ArrayList<>();
        while (messages.size() < count && session.awaitEvent(Patience.DEADLINE)) {
            session.poll((from, message) -> messages.add(message), 1);
        }
        return messages;
    }

    private static Multiplayer.Builder<String> game(String player) {
        return Multiplayer.game(EchoPlayer.BUILD)
                .player(player)
                .timeout(Patience.DEADLINE)
                .messages(Codec.text());
    }

    private Multiplayer.Builder<String> withAccount(String player) throws IOException {
        return game(player).account(KeyFile.loadOrCreateAccount(folder.resolve(player + ".pem")));
    }

    private static SharedMap<String> loot(Session<String> session) {
        return session.map("loot", Codec.text());
    }

    /** By loopback, whatever other addresses this machine has. */
    private static Invite inviteOf(Session<String> session) throws Exception {
        return Invite.parse(
                session.invite().orElseThrow().code(), session.joined().await().router());
    }

    private Session<String> host(Multiplayer.Builder<String> player, RouterAddress router, SessionOptions options)
            throws Exception {
        return seated(player.build().host(router, options));
    }

    private Session<String> seated(Session<String> session) throws Exception {
        sessions.add(session);
        session.joined().await();
        return session;
    }

    private void start(Release release, Class<?> main, Object... arguments) throws IOException {
        programs.add(new Program("old", log, release.classPath(), List.of(), main, arguments).start());
    }
}
