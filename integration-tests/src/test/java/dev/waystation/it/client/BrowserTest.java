package dev.waystation.it.client;

import static dev.waystation.it.client.Table.PATIENCE;
import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.service.Router;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every probe is aimed at 127.0.0.1: nothing here broadcasts. */
@Timeout(120)
class BrowserTest {
    private static final BrowseOptions NOWHERE = BrowseOptions.withoutLan().timeout(PATIENCE);

    @AutoClose
    private final Table table = new Table(
            Router.onLoopback().discovery(true).discoveryPort(0).id("same").name("Zoë's"));

    private static List<RouterRow> browse(BrowseOptions options) throws Exception {
        return text("Cy").build().browse(options).finished().await();
    }

    private InetSocketAddress discovery() {
        return new InetSocketAddress(
                InetAddress.getLoopbackAddress(), table.router.discoveryPort().orElseThrow());
    }

    @Test
    void aProbeFindsTheRouterAndThisGamesSessions() throws Exception {
        SessionListing den = table.host(text("Ada")).joined().await();
        table.host(Multiplayer.game("other/1"));
        assertThat(browse(NOWHERE.probe(discovery())))
                .singleElement()
                .isInstanceOfSatisfying(RouterRow.Answered.class, row -> {
                    assertThat(row.name()).isEqualTo("Zoë's");
                    assertThat(row.ping()).isPositive();
                    assertThat(row.sessions()).containsExactly(den);
                });
        RouterRow all = browse(NOWHERE.router(table.address()).allBuilds()).get(0);
        assertThat(((RouterRow.Answered) all).sessions()).hasSize(2);
    }

    @Test
    void threePathsToOneRouterAreOneRowAndItsNamesakeIsAnother() throws Exception {
        try (Table namesake = new Table(Router.onLoopback().id("same"))) {
            RouterAddress byName = RouterAddress.of("localhost", table.router.port());
            assertThat(browse(NOWHERE.probe(discovery())
                            .router(byName)
                            .router(table.address())
                            .router(namesake.address())))
                    .extracting(row -> row.address().port())
                    .containsExactlyInAnyOrder(table.router.port(), namesake.router.port());
        }
    }

    @Test
    void aRouterThatFailsHasARowThatSaysWhy() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            RouterAddress dead = RouterAddress.of("127.0.0.1", notListening.getLocalPort());
            assertThat(browse(NOWHERE.router(dead).router(table.address())))
                    .extracting(row -> row instanceof RouterRow.Failed failed
                            ? failed.reason().kind()
                            : row.address())
                    .containsExactlyInAnyOrder(Reason.Kind.UNREACHABLE, table.address());
        }
    }

    @Test
    void closingKeepsTheRowsSoFar() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            SessionBrowser browser = text("Cy")
                    .build()
                    .browse(NOWHERE.router(RouterAddress.of("127.0.0.1", silent.getLocalPort()))
                            .router(table.address()));
            assertThat(browser.awaitEvent(PATIENCE)).isTrue();
            browser.close();
            browser.close();
            assertThat(browser.finished().result().orElseThrow())
                    .extracting(RouterRow::address)
                    .containsExactly(table.address());
        }
    }
}
