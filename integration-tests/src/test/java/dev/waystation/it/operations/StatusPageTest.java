package dev.waystation.it.operations;

import static dev.waystation.it.operations.Operated.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Room;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.game.KeyFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("ci")
@ExtendWith(NeedsChromium.class)
class StatusPageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static final String OVERFLOWING = """
            return [...document.querySelectorAll('body *')]
                .filter(element => element.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
                .map(element => element.outerHTML.slice(0, 60))""";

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

            browser.run("document.documentElement.style.fontSize = '250%'");
            assertThat(browser.run(OVERFLOWING)).as("with large text").isEmpty();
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
            awaitText(browser, "#state", "drained");
        }
    }

    @Test
    @SuppressWarnings("try") // The game only has to be there.
    void dialogsSayWhatWillHappenAndADoubleClickLiftsOneBan() throws IOException {
        try (Operated router = new Operated("--admin-token", TOKEN, "--drain-timeout=2h");
                Room room = Room.of(3, router.port);
                Chromium browser = signedIn(router)) {
            browser.type("#search", "#2");
            awaitText(browser, "details[open] .found small", " #2 ");
            assertThat(browser.texts(".found")).hasSize(1);

            assertDialog(browser, ".member:first-child button:first-child", "#1 at 127.0.0.1", "locked for good");
            assertDialog(browser, ".member:last-child button:last-child", "disconnects 3 players in 1 session");
            assertDialog(browser, "#drain", "after 2 h, which cuts off", "who are away (0 now)");
            browser.click(".found button:first-child");
            browser.type("#reason", "spam\n");
            assertThat(room.member(1).receive().expect(Kind.LEFT_SESSION).payload())
                    .asString()
                    .endsWith("operator removed you: spam");

            for (int last = 1; last <= 3; last++) {
                router.ask("POST /api/ban?address=192.0.2." + last, Operated.BEARER)
                        .json();
            }
            awaitText(browser, "#bans li", "192.0.2.3/32Lift");
            browser.run("""
                    const first = () => document.querySelector('#bans button');
                    const click = detail => first().dispatchEvent(new MouseEvent('click', { bubbles: true, detail }));
                    const second = new MouseEvent('click', { bubbles: true, detail: 2 });
                    click(1);
                    return new Promise(done => new MutationObserver(() => done(first().dispatchEvent(second)))
                        .observe(document.querySelector('#bans'), { childList: true }))""");
            browser.type("#range", "192.0.2.9\n");
            browser.click("dialog .danger");
            awaitText(browser, "#bans li", "192.0.2.9/32Lift");
            assertThat(browser.texts("#bans li")).hasSize(3);
        }
    }

    @Test
    void anEmptiedLastPageGivesWayToTheOneBefore() throws IOException {
        List<Room> rooms = new ArrayList<>();
        try (Operated router = new Operated("--admin-token", TOKEN);
                Chromium browser = signedIn(router)) {
            while (rooms.size() < 21) {
                rooms.add(Room.of(1, router.port));
            }
            browser.click("#pages:not([hidden]) #next:enabled");
            Patience.await("the last page").until(() -> browser.texts("summary").size() == 1);

            Collections.max(rooms, Comparator.comparing(Room::session, Integer::compareUnsigned))
                    .close();

            Patience.await("the first page")
                    .until(() -> browser.texts("summary").size() == 20);
        } finally {
            for (Room room : rooms) {
                room.close();
            }
        }
    }

    @Test
    @SuppressWarnings("try") // The routers only have to be there.
    void sitsOutAnOutageWithItsActionsOffEvenIfSignedInDuringOne() throws IOException {
        try (Chromium browser = new Chromium()) {
            String samePort;
            try (Operated first = new Operated("--admin-token", TOKEN)) {
                samePort = "--admin-port=" + first.adminPort;
                browser.open("http://127.0.0.1:" + first.adminPort + "/");
                awaitText(browser, "#state", "signed out");
                first.signal("INT");
                first.awaitExit();
            }
            browser.type("#token", TOKEN + "\n");
            awaitText(browser, "#state", "unreachable");
            try (Operated second = new Operated("--admin-token", TOKEN, samePort);
                    Room room = Room.of(1, second.port)) {
                awaitText(browser, "main:not([hidden]) .seats", "1 / 3");
                browser.click("#drain");
                second.signal("KILL");
                awaitText(browser, "#state", "unreachable");
            }

            assertThat(browser.texts("dialog[open], #drain:enabled, button.action:enabled"))
                    .isEmpty();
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

    @Test
    void showsStoresAccountsAndSpectators(@TempDir Path folder) throws Exception {
        var game = Multiplayer.game("arena/1").timeout(Patience.DEADLINE);
        var watcher = game.player("Eve").build().asSpectator();
        var player = game.player("Ada")
                .account(KeyFile.loadOrCreateAccount(folder.resolve("key")))
                .build();
        SessionOptions den = SessionOptions.named("Den").seats(2).spectators(1);
        try (Operated router = new Operated("--admin-token", TOKEN);
                var ada = player.host(RouterAddress.of("127.0.0.1", router.port), den);
                var eve = watcher.join(ada.joined().await());
                Chromium browser = signedIn(router)) {
            eve.joined().await();
            ada.map("loot", Codec.bytes()).put("gem", new byte[2048]).await();
            String account = ada.self().account().orElseThrow();

            browser.type("#search", account.substring(0, 9));

            awaitText(browser, "details[open] .found .account", account);
            Patience.await("the store")
                    .until(() -> browser.texts(".store").get(0).matches(" · 1 entry in 2.* KiB"));
            assertThat(browser.texts(".seats")).containsExactly("1 / 2");
            assertThat(browser.texts(".spectators")).containsExactly("1 spectator");
            assertThat(browser.texts(".member .pill")).containsExactly("owner", "spectator");
            awaitText(browser, "#tiles small", "in 1 entry");
            assertThat(browser.texts("#tiles .card"))
                    .contains("Players1in sessions", "Spectators1without a seat", "Accounts1of 2 members");
            for (String metric : List.of("spectators", "accounts", "store_entries", "store_writes_total")) {
                assertThat(router.metric(metric)).as(metric).isOne();
            }
            assertThat(router.metric("store_bytes")).isBetween(2048.0, 3072.0);
            assertThat(Operated.waystation(
                            0, "status", "--members", "--admin-port=" + router.adminPort, "--admin-token=" + TOKEN))
                    .containsPattern("Ada .* owner +" + account)
                    .containsPattern("Eve .* spectator");
            browser.run("document.documentElement.style.fontSize = '250%'");
            assertThat(browser.run(OVERFLOWING)).as("with large text").isEmpty();
        }
    }

    @Test
    @SuppressWarnings("try") // Closing the first router is what kills it.
    void showsASessionThatHasOutlivedTheLastRouter() throws Exception {
        var net = Multiplayer.game("chess/3").player("Ada").build();
        SessionOptions den = SessionOptions.named("Den").survivesRouter().grace(Patience.DEADLINE);
        Operated first = new Operated("--admin-token", TOKEN);
        try (var session = net.host(RouterAddress.of("127.0.0.1", first.port), den)) {
            try (first) {
                session.joined().await();
                Patience.await("a ticket").until(() -> session.ticket().isPresent());
            }
            try (Operated router = new Operated("--port=" + first.port, "--admin-token", TOKEN);
                    Chromium browser = signedIn(router)) {
                awaitText(browser, "#tiles .card", "Recovered here10 under way, 0 failed");
                awaitText(browser, "#tiles .card", "Can outlive it1of 1 session");
                assertThat(router.metric("recoveries_total")).isOne();
                router.awaitLog("goes on here after \\d+ ms, in round 1, with 1 of its 1 members");
            }
        }
    }

    private static Chromium signedIn(Operated router) throws IOException {
        Chromium browser = new Chromium();
        browser.open("http://127.0.0.1:" + router.adminPort + "/");
        browser.type("#sign-in:not([hidden]) #token", TOKEN + "\n");
        awaitText(browser, "#state", "serving");
        return browser;
    }

    private static void assertDialog(Chromium browser, String button, String... words) throws IOException {
        browser.run("document.querySelector(arguments[0]).click()", button);
        Patience.await("the dialog")
                .untilAsserted(() -> assertThat(String.join("", browser.texts("dialog[open]")))
                        .contains(words));
        browser.run("document.querySelector('#cancel').click()");
    }

    private static void awaitText(Chromium browser, String selector, String text) {
        Patience.await(text)
                .untilAsserted(() -> assertThat(browser.texts(selector)).contains(text));
    }
}
