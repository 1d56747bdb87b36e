package dev.waystation.it.web;

import static dev.waystation.it.web.JavaPlayer.webSocketOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.it.resume.CuttingProxy;
import dev.waystation.it.resume.CuttingProxy.Direction;
import dev.waystation.it.resume.CuttingProxy.Manner;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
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
    private static final SessionOptions DEN = SessionOptions.named("Den");

    @AutoClose
    private static Chromium browser;

    @AutoClose
    private final Site site = new Site(Site.EXAMPLES);

    private final RouterConfig config = Router.onLoopback().webSocketPort(0).allowedOrigins(List.of(site.origin()));

    ChatPageTest() throws IOException {}

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Chromium("--ignore-certificate-errors");
    }

    @BeforeEach
    void takeADesktopsScreen() throws IOException {
        browser.resize(1100, 720);
    }

    private static JavaPlayer host(RouterAddress router, String player, SessionOptions options) throws Exception {
        return new JavaPlayer(
                JavaPlayer.named(player, "waystation-chat/1").build().host(router, options));
    }

    private static JavaPlayer host(Router router, String player, SessionOptions options) throws Exception {
        return host(RouterAddress.of(router.localAddress()), player, options);
    }

    private static void awaitTexts(String selector, String... texts) {
        Patience.await(selector)
                .untilAsserted(() -> assertThat(browser.texts(selector)).containsExactly(texts));
    }

    private static void awaitShown(String selector, String words) {
        String shownText =
                "const found = document.querySelector(arguments[0]); return found?.checkVisibility() ? found.textContent : ''";
        Patience.await(selector)
                .untilAsserted(() ->
                        assertThat(browser.run(shownText, selector).asText()).contains(words));
    }

    /** Whether a player sees the end of the conversation without scrolling. */
    private static void awaitLastLineInView(String text) {
        Patience.await(text)
                .untilAsserted(() -> assertThat(browser.run("""
                const line = document.querySelector("#log > :last-child");
                const below = line.getBoundingClientRect().bottom - document.querySelector("#conversation").getBoundingClientRect().bottom;
                return below > 0 ? below + " pixels too low" : line.querySelector(".text").textContent;
                """).asText()).isEqualTo(text));
    }

    private static void screenshot(String name) throws IOException {
        browser.screenshot(Project.TEST_CLASSES.resolveSibling("chat-" + name + ".png"));
    }

    private void openPage(Object router) throws IOException {
        browser.open(site.origin() + "/index.html#router=" + router);
        browser.type("#player", "Zoë");
    }

    /** By a link, and Enter in the field for the name. */
    private void join(Object router, JavaPlayer host) throws IOException {
        browser.open(site.origin() + "/index.html#router=" + router + "&invite=" + host.code());
        browser.type("#player", "Zoë\n");
        awaitShown("#code", host.code());
    }

    @Test
    void joinsFromTheListAndChatsAlsoOnAPhone() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", SessionOptions.named("Friday night"))) {
            openPage("127.0.0.1:" + router.webSocketPort().orElseThrow());
            browser.click("#find button");
            awaitTexts(".session .title", "Friday night");
            screenshot("door");
            browser.click(".session");
            awaitTexts("#members li", "Ada", "Zoë (you)");

            browser.type("#line", "Hello from a browser ✓\n");
            ada.awaitMessages("Hello from a browser ✓");
            ada.session.broadcast("And from Java. Ready when you are.");
            awaitTexts(".message .text", "Hello from a browser ✓", "And from Java. Ready when you are.");
            screenshot("room");
            browser.resize(360, 640);
            awaitShown("#members", "Ada");
            assertThat(browser.run("return document.documentElement.scrollWidth")
                            .asInt())
                    .isEqualTo(360);
            screenshot("phone-room");

            browser.click("#leave");
            awaitShown("#banner", "you left");
            awaitShown("#log", "Ready when you are.");
            ada.awaitNotice("Zoë LEFT");
            screenshot("phone-over");
            browser.click("#others");
            screenshot("phone-door");
        }
    }

    @Test
    void startsAChatThatJavaJoins() throws Exception {
        try (Router router = config.start()) {
            openPage(webSocketOf(router));
            browser.type("#topic", "Den\n");
            awaitShown("#title", "Den");
            Invite invite = Invite.parse(browser.texts("#code").get(0), RouterAddress.of(router.localAddress()));

            try (JavaPlayer ada = new JavaPlayer(
                    JavaPlayer.named("Ada", "waystation-chat/1").build().join(invite))) {
                assertThat(ada.session.owner().orElseThrow().name()).isEqualTo("Zoë");
                awaitTexts("#members li", "Zoë (you)", "Ada");
            }
        }
    }

    @Test
    void showsALostLinkAndComesBackWithNothingLost() throws Exception {
        try (Router router = config.start();
                CuttingProxy proxy = new CuttingProxy(RouterAddress.parse(webSocketOf(router)));
                JavaPlayer ada = host(router, "Ada", DEN)) {
            join(proxy.address(), ada);
            proxy.refuse(true);
            proxy.passage().cut(Manner.RESET);
            awaitShown("#banner", "The connection is lost");
            ada.session.broadcast("Are you there?");
            browser.type("#line", "Typed in the dark\n");
            awaitTexts(".pending .text", "Typed in the dark");
            screenshot("interrupted");
            browser.resize(360, 640);
            screenshot("phone-interrupted");

            proxy.refuse(false);

            ada.awaitMessages("Typed in the dark");
            awaitTexts(".message:not(.pending) .text", "Are you there?", "Typed in the dark");
            awaitTexts(".pending, #banner", "");
        }
    }

    @Test
    void takesItsSeatAgainAfterAReloadAndSaysWhatIsInDoubt() throws Exception {
        try (Router router = config.start();
                CuttingProxy proxy = new CuttingProxy(RouterAddress.parse(webSocketOf(router)));
                JavaPlayer ada = host(router, "Ada", DEN.seats(2))) {
            join(proxy.address(), ada);
            ada.session.lock().await();
            ada.session.broadcast("Before");
            awaitTexts(".message .text", "Before");
            proxy.passage().swallow(Direction.TO_ROUTER);
            browser.type("#line", "Swallowed\n");
            browser.type("#line", "A draft");

            browser.reload();

            ada.awaitNotice("Zoë rejoined");
            awaitTexts("#members li", "Ada", "Zoë (you)");
            awaitTexts(".message .text, .remark", "Before", "Swallowed", "may not have arrived");
            browser.click("#send");
            ada.awaitMessages("A draft");
        }
    }

    @Test
    void joinsAgainWhenTheSeatWasLostWhileThePageWasClosed() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", DEN)) {
            join(webSocketOf(router), ada);
            String page = browser.run("return location.href").asText();
            browser.open(site.origin());
            ada.awaitNotice("Zoë joined");
            ada.session.remove(ada.session.members().get(1).id(), "gone").await();

            browser.open(page);
            awaitShown("#over", "Join again");
            browser.click("#again");

            awaitTexts("#members li", "Ada", "Zoë (you)");
        }
    }

    @Test
    void keepsTheConversationWhenTheRouterIsGoneForGood() throws Exception {
        try (Router router = config.start();
                CuttingProxy proxy = new CuttingProxy(RouterAddress.parse(webSocketOf(router)));
                JavaPlayer ada = host(router, "Ada", DEN.grace(Duration.ofMillis(500)))) {
            join(proxy.address(), ada);
            ada.session.broadcast("Before");
            awaitTexts(".message .text", "Before");
            proxy.passage().swallow(Direction.TO_ROUTER);
            browser.type("#line", "Swallowed\n");
            browser.type("#line", "A draft");

            proxy.refuse(true);
            proxy.passage().cut(Manner.RESET);

            awaitShown("#over", "Join again");
            awaitTexts(".message .text, .remark", "Before", "Swallowed", "may not have arrived");
            awaitShown("#log", "Before");
            assertThat(browser.run("return line.checkVisibility() && line.value")
                            .asText())
                    .isEqualTo("A draft");
            screenshot("lost");
        }
    }

    @Test
    void aPhoneKeepsItsPlaceInTheConversationAndFitsALongCode() throws Exception {
        SessionOptions lasting =
                DEN.lastingCode(KeyPairGenerator.getInstance("Ed25519").generateKeyPair());
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", lasting)) {
            browser.resize(360, 640);
            join(webSocketOf(router), ada);
            for (int i = 1; i <= 20; i++) {
                ada.session.broadcast("line " + i);
            }
            awaitLastLineInView("line 20");
            screenshot("phone-long");

            browser.resize(360, 340);
            ada.session.broadcast("line 21");

            awaitLastLineInView("line 21");
            String top = "return log.firstChild.getBoundingClientRect().top";
            browser.run("conversation.scrollBy(0, -300)");
            double scrolledBack = browser.run(top).asDouble();
            ada.session.broadcast("line 22");
            awaitShown("#log", "line 22");
            assertThat(browser.run(top).asDouble())
                    .as("the place of one who reads back")
                    .isCloseTo(scrolledBack, within(1.0));
            assertThat(browser.run("return title.getClientRects().length").asInt())
                    .as("lines of the name")
                    .isOne();
        }
    }

    @Test
    void followsASecondLinkInTheSameTabAndGivesItNoPassword() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", DEN.password("sésame"));
                JavaPlayer ben =
                        host(router, "Ben", SessionOptions.named("Attic").password("sésame"))) {
            browser.open(site.origin() + "/index.html#router=" + webSocketOf(router) + "&invite=" + ada.code());
            browser.type("#player", "Zoë");
            browser.type("#password", "sésame\n");
            awaitTexts("#members li", "Ada", "Zoë (you)");

            browser.open(site.origin() + "/index.html#invite=" + ben.code());

            ada.awaitNotice("Zoë LEFT");
            awaitShown("#status", "password");
            browser.type("#password", "sésame\n");
            awaitTexts("#members li", "Ben", "Zoë (you)");
        }
    }

    @Test
    void keepsItsSeatForALinkThatIsBrokenOrNamesTheSameChat() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", DEN)) {
            join(webSocketOf(router), ada);
            ada.session.lock().await();

            browser.open(site.origin() + "/index.html#invite=" + ada.code().toLowerCase(Locale.ROOT));
            browser.open(site.origin() + "/index.html#invite=K7QM");

            awaitShown("#banner", "an invite code has 8 letters and digits");
            browser.type("#line", "Still here\n");
            ada.awaitMessages("Still here");
            assertThat(ada.notices).containsExactly("Zoë joined");
        }
    }

    @Test
    void ofLinksInQuickSuccessionFollowsTheLast() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", DEN);
                JavaPlayer ben = host(router, "Ben", SessionOptions.named("Attic"));
                JavaPlayer cy = host(router, "Cy", SessionOptions.named("Cellar"))) {
            join(webSocketOf(router), ada);

            browser.run("for (const code of arguments) location.hash = 'invite=' + code", ben.code(), cy.code());

            awaitShown("#title", "Cellar");
            browser.type("#line", "Once\n");
            cy.awaitMessages("Once");
            assertThat(cy.notices).containsExactly("Zoë joined");
            ada.awaitNotice("Zoë LEFT");
        }
    }

    @Test
    void cutsNoTextWithoutSayingSo() throws Exception {
        try (Router router = config.start();
                JavaPlayer ada = host(router, "Ada", DEN.maxMessageBytes(100_000))) {
            join(webSocketOf(router), ada);
            String paste = "document.querySelector('#line').value = 'a '.repeat(arguments[0])";

            browser.run(paste, 50_001);
            browser.click("#send");
            awaitShown("#banner", "Not sent: the message takes 100002 bytes");
            assertThat(browser.run("return document.querySelector('#line').value.length")
                            .asInt())
                    .isEqualTo(100_002);

            browser.run(paste, 35_000);
            browser.click("#send");
            ada.awaitMessages("a ".repeat(35_000));
            awaitTexts(".remark", "4,464 more characters are not shown");

            for (int i = 0; i < 1000; i++) {
                ada.session.broadcast("line " + i);
            }
            awaitTexts("#dropped", "Earlier lines that are no longer shown: 2");
        }
    }

    @Test
    void namesAndMessagesStayTextEvenWhenTheyComeCompressed() throws Exception {
        try (Router router = config.start();
                JavaPlayer mallory = host(router, MARKUP, SessionOptions.named(MARKUP))) {
            openPage(webSocketOf(router));
            browser.click("#find button");
            awaitTexts(".session bdi", MARKUP, MARKUP);
            browser.click(".session");
            awaitTexts("#title", MARKUP);

            String compressible = (MARKUP + "é").repeat(300);
            mallory.session.broadcast(compressible);
            awaitTexts(".message bdi", MARKUP, compressible);

            mallory.awaitNotice("Zoë joined");
            mallory.session.remove(mallory.session.members().get(1).id(), MARKUP);
            awaitShown("#banner", "you were removed: " + MARKUP);
            assertThat(browser.texts("img")).isEmpty();
        }
    }

    @Test
    void aCodeAKeyAndAPasswordOpenAnUnlistedSession() throws Exception {
        try (Router router = config.accessKey("the key").start();
                JavaPlayer ada = new JavaPlayer(JavaPlayer.named("Ada", "waystation-chat/1")
                        .accessKey("the key")
                        .build()
                        .host(
                                RouterAddress.of(router.localAddress()),
                                DEN.unlisted().password("sésame")))) {
            openPage(webSocketOf(router));
            browser.type(
                    "#invite",
                    ada.code().toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o') + "\n");
            awaitShown("#status", "needs an access key");
            browser.type("#key", "the key\n");
            awaitShown("#status", "password");
            browser.type("#password", "sésame\n");
            awaitTexts("#code", ada.code());

            ada.session.end().await();
            awaitShown("#banner", "the host ended the session");
        }
    }

    @Test
    void aLinkAloneLeadsThroughTls() throws Exception {
        try (Router router = config.tls(TlsIdentity.pem(TlsIdentity.newSelfSignedPem()))
                        .tlsOnly(true)
                        .start();
                JavaPlayer ada = host(Transports.addressOf(router), "Ada", DEN)) {
            openPage("127.0.0.1:1");
            int port = router.webSocketPort().orElseThrow();
            browser.type("#invite", "<waystation://127.0.0.1:" + port + "/" + ada.code() + "?via=wss>.\n");
            awaitTexts("#title", "Den");

            browser.type("#line", "encrypted\n");
            ada.awaitMessages("encrypted");
        }
    }

    @Test
    void aPageOfAnotherOriginIsKeptOut() throws Exception {
        try (Router router =
                config.allowedOrigins(List.of("https://play.example")).start()) {
            openPage(webSocketOf(router));
            browser.click("#find button");

            awaitShown("#status", "does not allow this page's origin");
            assertThat(router.counters()).containsEntry(Counter.CLOSED_HANDSHAKE_FAILED, 1L);
        }
    }
}
