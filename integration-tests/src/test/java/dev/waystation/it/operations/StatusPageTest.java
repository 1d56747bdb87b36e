package dev.waystation.it.operations;

import static dev.waystation.it.operations.Operated.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Room;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("ci")
@ExtendWith(NeedsChromium.class)
class StatusPageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void showsAHostileNameAsTextOnAPhoneAndClosesItsSession() throws Exception {
        var net = Multiplayer.game("<script>alert(2)</script>")
                .player("W".repeat(50) + "\u202e<b>")
                .build();
        try (Operated router = new Operated("--admin-token", TOKEN);
                var session = net.host(RouterAddress.parse("127.0.0.1:" + router.port), SessionOptions.named(MARKUP));
                Chromium browser = new Chromium("--window-size=400,800")) {
            session.joined().await();
            browser.open("http://127.0.0.1:" + router.adminPort + "/");
            awaitText(browser, "#state", "signed out");
            browser.type("#token", "guess\n");
            awaitText(browser, "#notice", "That is not the admin token.");
            browser.type("#token", TOKEN + "\n");

            awaitText(browser, "main:not([hidden]) summary .name", MARKUP);
            browser.click("summary");
            awaitText(browser, ".member bdi", "W".repeat(50) + "\\u202e<b>");
            Patience.await("a round trip")
                    .until(() -> browser.texts(".round-trip").get(0).endsWith(" ms"));
            awaitText(browser, ".legend span", "1 players");
            assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth")
                            .asBoolean())
                    .as("nothing sticks out at the side")
                    .isTrue();

            browser.click(".members > .row button");
            awaitText(browser, "dialog[open] h2", "Close " + MARKUP + "?");
            assertThat(browser.texts("main img, main script, dialog img, bdi *"))
                    .isEmpty();
            browser.click("dialog .danger");
            awaitText(browser, "#no-sessions", "No sessions.");
            assertThat(router.metric("sessions")).isZero();
        }
    }

    @Test
    @SuppressWarnings("try") // The end of the game is what ends the drain.
    void removesBansAndDrains() throws IOException {
        try (Operated router = new Operated("--admin-token", TOKEN);
                Room room = Room.of(2, router.port);
                Chromium browser = new Chromium()) {
            browser.open("http://localhost:" + router.adminPort + "/");
            awaitText(browser, "#state", "signed out");
            browser.type("#token", TOKEN + "\n");
            awaitText(browser, "main:not([hidden]) .seats", "2 / 4");
            browser.click("summary");

            browser.click(".member:last-child button:last-child");
            browser.click("dialog [autofocus]"); // Cancelled, so nobody is banned.
            browser.click(".member:last-child button:first-child");
            browser.click("dialog .danger");
            room.member(1).receive().expect(Kind.LEFT_SESSION);
            awaitText(browser, ".seats", "1 / 4");

            browser.type("#range", "192.0.2.0/24\n");
            browser.click("dialog .danger");
            awaitText(browser, "#bans li", "192.0.2.0/24Lift");
            browser.click("#bans button");
            Patience.await("the ban to go")
                    .until(() -> browser.texts("#bans li").isEmpty());

            browser.click("#drain");
            browser.click("dialog .danger");
            awaitText(browser, "#state", "draining");
            room.close();
            assertThat(router.awaitExit()).isZero();
            awaitText(browser, "#state", "unreachable");
        }
    }

    @Test
    void anotherSitesPageCannotActEvenWithTheToken() throws IOException {
        try (Operated router = new Operated("--admin-token", TOKEN);
                Chromium browser = new Chromium()) {
            // A site of our own, with none of the admin port's headers.
            var site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            site.createContext("/", exchange -> {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.close();
            });
            site.start();
            try {
                String ban = """
                        const request = { method: 'POST', mode: arguments[1], headers: { Authorization: arguments[2] } };
                        return fetch(arguments[0], request).then(answer => answer.status, () => 'blocked')""";
                String admin = "http://127.0.0.1:" + router.adminPort;
                String url = admin + "/api/ban?address=192.0.2.1";
                browser.open("http://localhost:" + site.getAddress().getPort() + "/");
                browser.run(ban, url, "cors", "Bearer " + TOKEN);
                browser.run(ban, url, "no-cors", "Bearer " + TOKEN);
                assertThat(router.metric("bans")).isZero();

                browser.open(admin + "/");
                assertThat(browser.run(ban, url, "cors", "Bearer " + TOKEN).asInt())
                        .isEqualTo(200);
                assertThat(router.metric("bans")).isOne();
            } finally {
                site.stop(0);
            }
        }
    }

    private static void awaitText(Chromium browser, String selector, String text) {
        Patience.await(text)
                .untilAsserted(() -> assertThat(browser.texts(selector)).contains(text));
    }
}
