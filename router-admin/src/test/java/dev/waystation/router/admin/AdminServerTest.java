package dev.waystation.router.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The port as a game with an embedded router uses it. The integration tests go through every route. */
@Timeout(60)
class AdminServerTest {
    private static final String TOKEN = "0123456789abcdef";

    @AutoClose
    private final Router router =
            Router.onLoopback().restrict(denying("192.0.2.1")).start();

    @AutoClose
    private final AdminServer admin = AdminConfig.onLoopback(0).token(TOKEN).start(router);

    AdminServerTest() throws IOException {}

    @Test
    void servesHealthMetricsAndThePage() throws IOException {
        assertThat(ask("GET /healthz")).startsWith("HTTP/1.1 200");
        assertThat(ask("GET /metrics")).contains("\nwaystation_sessions 0.0");
        assertThat(ask("GET /")).contains("text/html", "status.js");
        assertThat(admin.url()).isEqualTo("http://127.0.0.1:" + admin.port());
    }

    @Test
    void bansKeepTheFilterThatTheRouterStartedWithOrWasGivenSince() throws IOException {
        ask("POST /api/ban?address=192.0.2.2");
        assertThat(denied()).containsExactly(1, 2);

        router.admin().restrict(denying("192.0.2.3"));
        ask("POST /api/ban?address=192.0.2.4");
        assertThat(denied()).containsExactly(2, 3, 4);

        ask("POST /api/unban?address=192.0.2.2");
        assertThat(denied()).containsExactly(3, 4);
    }

    @Test
    void aManagedRoutersNewFilterKeepsTheBans() throws IOException {
        ManagedRouter managed = ManagedRouter.of(router);
        try (AdminServer other = AdminConfig.onLoopback(0).token(TOKEN).start(managed)) {
            Http.ask(other.port(), "POST /api/ban?address=192.0.2.2", TOKEN);
            managed.restrict(denying("192.0.2.3"));
            assertThat(denied()).containsExactly(2, 3);
        }
    }

    @Test
    void aDrainEndsByClosingTheRouter() throws Exception {
        assertThat(ask("POST /api/drain")).contains("\"state\":\"draining\"");
        router.awaitStop();
        assertThat(ask("GET /readyz")).startsWith("HTTP/1.1 503");
    }

    @Test
    void refusesToShowPlayersToOtherMachinesWithoutAToken() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> AdminConfig.onLoopback(0).host(null).start(router).close())
                .withMessageContaining("give it a token");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AdminConfig.onLoopback(0).token("short"))
                .withMessageContaining("16 to 256");
    }

    @Test
    void aTakenPortIsNamed() {
        assertThatIOException()
                .isThrownBy(
                        () -> AdminConfig.onLoopback(admin.port()).start(router).close())
                .withMessageStartingWith("cannot open the admin port " + admin.port());
    }

    private String ask(String request) throws IOException {
        return Http.ask(admin.port(), request, TOKEN);
    }

    private static AddressFilter denying(String address) {
        return AddressFilter.of(List.of(), List.of(AddressRange.parse(address)));
    }

    /** Which of 192.0.2.1 to 192.0.2.4 the router would turn away. Nothing is sent to them. */
    private List<Integer> denied() throws IOException {
        List<Integer> denied = new ArrayList<>();
        for (int last = 1; last <= 4; last++) {
            if (router.admin().filter().isDenied(InetAddress.getByName("192.0.2." + last))) {
                denied.add(last);
            }
        }
        return denied;
    }

    @Test
    void aServiceThatIsNoRouterHasHealthMetricsAndReports() throws IOException {
        MonitoredService hub = new MonitoredService() {
            @Override
            public void checkHealth() {}

            @Override
            public void addMetrics(Scrape scrape) {
                scrape.gauge("relay_players", "Players", 3);
            }

            @Override
            public void addPages(Pages pages) {
                pages.report("/api/world", () -> "{\"players\":3}");
            }
        };
        try (AdminServer admin = AdminConfig.onLoopback(0).start(hub)) {
            assertThat(Http.ask(admin.port(), "GET /readyz", "")).startsWith("HTTP/1.1 200");
            assertThat(Http.ask(admin.port(), "GET /metrics", "")).contains("waystation_relay_players 3.0");
            assertThat(Http.ask(admin.port(), "GET /api/world", "")).endsWith("{\"players\":3}\n");
        }
    }
}
