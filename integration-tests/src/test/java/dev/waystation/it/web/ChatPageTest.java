package dev.waystation.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Project;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The page in examples/web against a Java client. It leaves screenshots in target. */
@Tag("ci")
@Timeout(180)
@ExtendWith(NeedsChromium.class)
class ChatPageTest {
    private static final String MARKUP = "<img src=x onerror=\"document.title='run'\">";

    @AutoClose
    private static Chromium browser;

    @AutoClose
    private final Site site = new Site(Project.ROOT.resolve("examples/web"));

    private final RouterConfig config = Router.onLoopback().webSocketPort(0).allowedOrigins(List.of(site.origin()));

    ChatPageTest() throws IOException {}

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Chromium("--ignore-certificate-errors");
    }

    private static Session<String> host(RouterAddress router, String player, SessionOptions options) throws Exception {
        Multiplayer.Builder<byte[]> chat = Multiplayer.game("waystation-chat/1").timeout(Patience.DEADLINE);
        Session<String> session =
                chat.player(player).messages(Codec.text()).build().host(router, options);
        session.joined().await();
        return session;
    }

    private static Session<String> host(Router router, String player, SessionOptions options) throws Exception {
        return host(RouterAddress.of(router.localAddress()), player, options);
    }

    private static String heardBy(Session<String> session) {
        List<String> lines = new ArrayList<>();
        Patience.await("a message").until(() -> {
            session.poll((from, text) -> lines.add(from.name() + ": " + text), 1);
            return !lines.isEmpty();
        });
        return lines.get(0);
    }

    private static void awaitTexts(String selector, String... texts) {
        Patience.await(selector)
                .untilAsserted(() -> assertThat(browser.texts(selector)).containsExactly(texts));
    }

    private static void awaitStatus(String words) {
        Patience.await("the status")
                .untilAsserted(() -> assertThat(browser.texts("#status").get(0)).contains(words));
    }

    private void openPage(Router router) throws IOException {
        browser.open(site.origin() + "/index.html#router=127.0.0.1:"
                + router.webSocketPort().orElseThrow());
        browser.type("#player", "Zoë");
    }

    @Test
    void joinsFromTheListAndChats() throws Exception {
        try (Router router = config.start();
                Session<String> ada = host(router, "Ada", SessionOptions.named("Friday night"))) {
            openPage(router);
            browser.click("#find button");
            awaitTexts(".session .title", "Friday night");
            browser.screenshot(Project.TEST_CLASSES.resolveSibling("chat-door.png"));
            browser.click(".session");
            awaitTexts("#members li", "Ada", "Zoë (you)");

            browser.type("#line", "Hello from a browser ✓\n");
            assertThat(heardBy(ada)).isEqualTo("Zoë: Hello from a browser ✓");
            ada.broadcast("And from Java. Ready when you are.");
            awaitTexts(".message .text", "Hello from a browser ✓", "And from Java. Ready when you are.");
            browser.screenshot(Project.TEST_CLASSES.resolveSibling("chat-room.png"));

            browser.click("#leave");
            awaitStatus("you left");
            Patience.await("the departure").until(() -> {
                ada.poll((from, text) -> {});
                return ada.members().size() == 1;
            });
        }
    }

    @Test
    void namesAndMessagesStayTextEvenWhenTheyComeCompressed() throws Exception {
        try (Router router = config.start();
                Session<String> mallory = host(router, MARKUP, SessionOptions.named(MARKUP))) {
            openPage(router);
            browser.click("#find button");
            awaitTexts(".session bdi", MARKUP, MARKUP);
            browser.click(".session");
            awaitTexts("#title", MARKUP);

            String compressible = (MARKUP + "é").repeat(300);
            mallory.broadcast(compressible);
            awaitTexts(".message bdi", MARKUP, compressible);
            mallory.remove(guestOf(mallory).id(), MARKUP);
            awaitStatus("removed you: " + MARKUP);
            assertThat(browser.texts("img")).isEmpty();
        }
    }

    private static Member guestOf(Session<String> owner) {
        Patience.await("the guest").until(() -> {
            owner.poll((from, text) -> {});
            return owner.members().size() == 2;
        });
        return owner.members().get(1);
    }

    @Test
    void aCodeAndAPasswordOpenAnUnlistedSession() throws Exception {
        SessionOptions secret = SessionOptions.named("Den").unlisted().password("sésame");
        try (Router router = config.start();
                Session<String> ada = host(router, "Ada", secret)) {
            String code = ada.invite().orElseThrow().code();
            openPage(router);
            browser.type(
                    "#invite", code.toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o') + "\n");
            awaitStatus("password");
            browser.type("#password", "sésame");
            browser.click("#enter button");
            awaitTexts("#code", code);
            ada.end().await();
            awaitStatus("the session has ended");
        }
    }

    @Test
    void aLinkAloneLeadsThroughTls() throws Exception {
        try (Router router = config.tls(TlsIdentity.pem(TlsIdentity.newSelfSignedPem()))
                        .tlsOnly(true)
                        .start();
                Session<String> ada = host(
                        RouterAddress.parse("wss://127.0.0.1:"
                                        + router.webSocketPort().orElseThrow())
                                .pinned(router.fingerprint().orElseThrow()),
                        "Ada",
                        SessionOptions.named("Den"))) {
            openPage(router);
            browser.type("#invite", "<" + ada.invite().orElseThrow() + ">.\n");
            awaitTexts("#title", "Den");
            browser.type("#line", "encrypted\n");
            assertThat(heardBy(ada)).isEqualTo("Zoë: encrypted");
        }
    }

    @Test
    void aPageOfAnotherOriginIsKeptOut() throws Exception {
        try (Router router =
                config.allowedOrigins(List.of("https://play.example")).start()) {
            openPage(router);
            browser.click("#find button");
            awaitStatus("does not allow this page's origin");
            assertThat(router.counters()).containsEntry(Counter.CLOSED_HANDSHAKE_FAILED, 1L);
        }
    }
}
