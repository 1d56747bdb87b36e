package dev.waystation.router.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestRouterTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    private final TestNetwork lan = TestNetwork.seeded(1);
    private final Machine server = lan.machine("server");
    private final Machine ada = lan.machine("Ada");
    private final Machine ben = lan.machine("Ben").lag(Duration.ofMillis(30)).splits(true);

    @Test
    void anEmbeddedRouterIsFoundAndStopsWithItsSession() throws Exception {
        Player host = new Player(Player.on(ada).host(ada.embeddedRouter(), DEN));
        host.session().joined().await();
        Player guest =
                new Player(Player.on(ben).join(browse(BrowseOptions.lan()).get(0)));
        guest.session().joined().await();

        host.session().broadcast("bye");
        host.session().close();

        assertThat(ada.router().isRunning()).isFalse();
        assertThat(host.heard()).containsExactly("LEFT");
        assertThat(guest.heard()).containsExactly("Ada: bye", "Ada left", "ROUTER_STOPPED");
        assertThat(browse(BrowseOptions.lan())).isEmpty();
    }

    @Test
    void aStoppingEmbeddedRouterDoesNotBlockTheTest() throws Exception {
        Player host = new Player(Player.on(ada).host(ada.embeddedRouter(), DEN));
        Player.on(ben).join(host.session().joined().await()).joined().await();
        ben.unplug();
        Duration before = lan.elapsed();

        host.session().leave();
        lan.run(Duration.ofMillis(16));

        assertThat(lan.elapsed().minus(before)).hasMillis(16);
        assertThat(host.heard()).isEmpty();
        lan.run(Duration.ofSeconds(3));
        assertThat(host.heard()).containsExactly("LEFT");
    }

    @Test
    void aMachineHasOnePort() {
        ada.startRouter();
        Player host = new Player(Player.on(ada).host(ada.embeddedRouter(), DEN));
        lan.settle();

        assertThat(host.heard()).containsExactly("CANNOT_HOST");
        assertThatThrownBy(ada::startRouter).hasMessageStartingWith("port 47800 of Ada is in use");
    }

    @Test
    void aKilledRouterSaysNothingAndAnotherCanTakeItsAddress() throws Exception {
        TestRouter first = server.startRouter();
        Player before = new Player(Player.on(ada).host(first.address(), DEN));
        before.session().joined().await();

        first.kill();
        Player between = new Player(Player.on(ada).host(first.address(), DEN));
        lan.settle();
        server.startRouter();
        Player.on(ada).host(first.address(), DEN).joined().await();

        assertThat(before.heard()).containsExactly("ROUTER_LOST");
        assertThat(between.heard()).containsExactly("UNREACHABLE");
        assertThat(server.router().count(Counter.SESSIONS)).isOne();
    }

    @Test
    void leavingARouterThatHasAlreadyGoneIsNotACleanLeave() throws Exception {
        Player host = new Player(Player.on(ben).host(server.startRouter().address(), DEN));
        host.session().joined().await();

        server.router().kill();
        host.session().broadcast("never read");
        host.session().close();

        assertThat(host.heard()).containsExactly("ROUTER_LOST");
    }

    @Test
    void limitsAreEnforcedCountedAndLogged() throws Exception {
        TestRouter router = server.startRouter(Limits.defaults().with(Limit.CONNECTIONS, 1));
        SessionListing den = Player.on(ada).host(router.address(), DEN).joined().await();
        Player late = new Player(Player.on(ben).join(den));
        lan.settle();

        assertThat(late.heard()).containsExactly("ROUTER_FULL");
        assertThat(router.count(Counter.CLOSED_ROUTER_FULL)).isOne();
        assertThat(router.log()).anyMatch(line -> line.contains("10.0.0.3:49152 closed (router-full)"));
    }

    @Test
    void machinesAreReachedByNameAndNothingElseIs() throws Exception {
        server.startRouter();
        Player.on(ada).host(RouterAddress.parse("Server"), DEN).joined().await();
        Player.on(server).host(RouterAddress.parse("localhost"), DEN).joined().await();
        Player lost = new Player(Player.on(ada).host(RouterAddress.parse("nowhere.invalid"), DEN));
        lan.settle();

        assertThat(server.router().count(Counter.SESSIONS)).isEqualTo(2);
        assertThat(lost.heard()).containsExactly("UNREACHABLE");
    }

    @Test
    void browsingMergesRoutersAndMissesAnUnpluggedOne() throws Exception {
        Player.on(ada).host(ada.embeddedRouter(), DEN).joined().await();
        Player.on(ada)
                .host(server.startRouter().address(), SessionOptions.named("Hall"))
                .joined()
                .await();

        assertThat(browse(BrowseOptions.lan())).map(SessionListing::name).containsExactlyInAnyOrder("Den", "Hall");
        assertThat(browse(BrowseOptions.lan(1234))).isEmpty();
        assertThat(browse(BrowseOptions.withoutLan().probe(ada.router().localAddress())))
                .map(SessionListing::name)
                .containsExactly("Den");
        ada.unplug();
        assertThat(browse(BrowseOptions.lan())).map(SessionListing::name).containsExactly("Hall");
    }

    private List<SessionListing> browse(BrowseOptions options) throws Exception {
        try (SessionBrowser browser = Player.on(ben).browse(options)) {
            browser.finished().await();
            return browser.sessions();
        }
    }
}
