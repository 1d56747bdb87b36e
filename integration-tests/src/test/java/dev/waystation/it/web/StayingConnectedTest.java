package dev.waystation.it.web;

import static dev.waystation.it.web.JavaPlayer.webSocketOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.cli.Waystation;
import dev.waystation.it.resume.CuttingProxy;
import dev.waystation.it.resume.CuttingProxy.Direction;
import dev.waystation.it.resume.CuttingProxy.Manner;
import dev.waystation.it.support.Chromium;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.NeedsChromium;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Zoë in Chromium and Ada on the JVM send each other numbered messages, whatever happens to the link or the router. */
@Tag("ci")
@Timeout(180)
@ExtendWith(NeedsChromium.class)
class StayingConnectedTest {
    private static final int MESSAGES_PER_ROUND = 200;
    private static final Duration SHORT_SILENCE = Duration.ofSeconds(2);

    /**
     * Joins by a code, or without one hosts a session that survives its router. It leaves Zoë's {@code session} in the page, with
     * what she has {@code heard}, and her {@code send} and {@code until}.
     */
    private static final String ENTER = """
            const { game } = await import("/waystation.js");
            const [code, router] = arguments, zoe = game("count/1", { player: "Zoë", messages: "text" });
            window.session = code ? zoe.join(code, { router }) : zoe.host(router, { name: "Den", survivesRouter: true });
            Object.assign(window, { heard: [], resumes: 0, sent: 0 });
            session.on("message", (from, text) => heard.push(text.trim()));
            session.on("resumed", () => resumes++);
            window.send = (count) => {
              while (count--) session.broadcast(String(sent).padEnd(sent++ % 50 ? 0 : 40_000));
            };
            window.until = async (done) => {
              let over;
              session.closed.then((reason) => (over = reason));
              while (!done()) {
                if (over) throw over;
                await new Promise((resolve) => setTimeout(resolve, 5));
              }
            };
            await session.joined;
            return session.code;
            """;

    @AutoClose
    private static Chromium browser;

    @AutoClose
    private final Site site = new Site(Site.EXAMPLES);

    private final RouterConfig config = Router.onLoopback().webSocketPort(0);
    private int sent;

    StayingConnectedTest() throws IOException {}

    @BeforeAll
    static void startBrowser() throws IOException {
        // A tab that is hidden has its timers slowed to one a minute after a second, and not after five minutes.
        browser = new Chromium(
                "--ignore-certificate-errors", "--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/1");
    }

    private static JavaPlayer host(RouterAddress router, SessionOptions options) throws Exception {
        return new JavaPlayer(JavaPlayer.named("Ada", "count/1").build().host(router, options));
    }

    private static JavaPlayer host(Router router) throws Exception {
        return host(RouterAddress.of(router.localAddress()), SessionOptions.named("Den"));
    }

    private static CuttingProxy proxyFor(Router router) throws IOException {
        return new CuttingProxy(RouterAddress.parse(webSocketOf(router)));
    }

    private void join(JavaPlayer ada, Object router) throws IOException {
        browser.open(site.origin());
        browser.runAsync(ENTER, ada.code(), router.toString());
        ada.awaitNotice("Zoë joined");
    }

    /** Every fiftieth message is large, and Ada's then arrives compressed. */
    private void sendBothWays(JavaPlayer ada) throws IOException {
        browser.run("send(arguments[0])", MESSAGES_PER_ROUND);
        for (int i = 0; i < MESSAGES_PER_ROUND; i++) {
            assertThat(ada.session.broadcast(sent + " ".repeat(sent++ % 50 == 0 ? 40_000 : 0)))
                    .isEqualTo(SendResult.ACCEPTED);
        }
    }

    private void expectEachOnceAndInOrder(JavaPlayer ada, int resumes) throws IOException {
        List<String> numbers =
                IntStream.range(0, sent).mapToObj(String::valueOf).toList();
        ada.pollUntil("Zoë's messages", () -> ada.messages.size() >= sent);
        assertThat(ada.messages).map(String::trim).isEqualTo(numbers);
        String wait = "await until(() => heard.length >= arguments[0] && resumes >= arguments[1]); return heard";
        assertThat(browser.runAsync(wait, sent, resumes)).map(JsonNode::asText).isEqualTo(numbers);
    }

    private static void expectCleanLeave(JavaPlayer ada) throws IOException {
        assertThat(browser.runAsync("session.broadcast('bye'); return (await session.leave()).kind")
                        .asText())
                .isEqualTo("LEFT");
        ada.awaitNotice("Zoë LEFT");
        assertThat(ada.messages).last().isEqualTo("bye");
    }

    @ParameterizedTest
    @EnumSource(names = {"WS", "WSS"})
    void throughCutsAtAnyByte(Transport transport) throws Exception {
        Random random = new Random(3);
        List<Direction> directions = List.of(Direction.values());
        List<Manner> manners = List.of(Manner.values());
        try (Router router = Transports.offering(transport, Router.onLoopback()).start();
                CuttingProxy proxy = proxyFor(router);
                JavaPlayer ada = host(router)) {
            join(ada, proxy.address().over(transport));
            for (int cut = 0; cut < 9; cut++) {
                proxy.passage().cutAfter(directions.get(cut % 2), 1 + random.nextInt(6000), manners.get(cut % 3));
                sendBothWays(ada);
                expectEachOnceAndInOrder(ada, cut + 1);
            }
            expectCleanLeave(ada);
            assertThat(router.counters()).containsEntry(Counter.RESUMES, 9L);
        }
    }

    @Test
    void throughASilentDropInAHiddenTab() throws Exception {
        try (Router router = config.limits(Limits.defaults().with(Limit.HEARTBEAT_TIMEOUT, SHORT_SILENCE.toMillis()))
                        .start();
                CuttingProxy proxy = proxyFor(router);
                JavaPlayer ada = host(router)) {
            join(ada, proxy.address());
            // A timer that sets itself again is the kind that is slowed most, as a heartbeat's is once nothing arrives.
            browser.run("""
                    let tickedAt;
                    const tick = () => { tickedAt = performance.now(); setTimeout(tick, 10); };
                    tick();
                    session.on("message", (from, text) => {
                      if (text === "slowed?") session.setPlayerProperties({ slowed: String(performance.now() - tickedAt > 2000) });
                    });
                    session.on("interrupted", (reason) => { window.dropped = document.visibilityState + ", " + reason.message; send(arguments[0]); });
                    """, MESSAGES_PER_ROUND);
            String tab = browser.openTab();
            Member zoe = ada.session.members().get(1);
            ada.pollUntil("the tab's timers to be slowed", () -> {
                ada.session.broadcastUnreliable("slowed?");
                return "true".equals(zoe.properties().get("slowed"));
            });
            assertThat(ada.notices).containsExactly("Zoë joined");

            proxy.passage().swallow(Direction.TO_PLAYER);
            while (sent < MESSAGES_PER_ROUND) {
                ada.session.broadcast(String.valueOf(sent++));
            }
            ada.pollUntil(
                    "Zoë's messages",
                    () -> ada.messages.size() == sent || ada.session.members().size() == 1);
            assertThat(ada.session.members()).contains(zoe);

            browser.closeTab(tab);
            assertThat(browser.run("heard = heard.filter((text) => text !== 'slowed?'); return dropped")
                            .asText())
                    .startsWith("hidden, ")
                    .endsWith("nothing came from it for 2 s");
            expectEachOnceAndInOrder(ada, 1);
        }
    }

    @Test
    void throughARestartWithAStateFile(@TempDir Path folder) throws Exception {
        int port = Ports.free();
        int webSocketPort = Ports.free();
        Program router = serve(port, webSocketPort, "--state=" + folder.resolve("state"));
        try {
            start(router, port);
            try (JavaPlayer ada = host(RouterAddress.of("127.0.0.1", port), SessionOptions.named("Den"))) {
                join(ada, "ws://127.0.0.1:" + webSocketPort);
                browser.runAsync("await session.map('board').put('turn', 7)");
                sendBothWays(ada);
                router.stop();
                sendBothWays(ada);
                start(router, port);

                expectEachOnceAndInOrder(ada, 1);
                assertThat(ada.session.map("board", Codec.text()).get("turn")).contains("7");
                expectCleanLeave(ada);
            }
        } finally {
            router.discard();
        }
    }

    @Test
    void throughARouterThatIsKilledAndStartsEmpty() throws Exception {
        int port = Ports.free();
        int webSocketPort = Ports.free();
        Program router = serve(port, webSocketPort, "--no-udp");
        try {
            start(router, port);
            browser.open(site.origin());
            String code = browser.runAsync(ENTER, "", "ws://127.0.0.1:" + webSocketPort)
                    .asText();
            Invite invite = Invite.parse(code, RouterAddress.of("127.0.0.1", port));
            try (JavaPlayer ada =
                    new JavaPlayer(JavaPlayer.named("Ada", "count/1").build().join(invite))) {
                browser.runAsync("await session.map('board').put('turn', 7)");
                sendBothWays(ada);
                router.kill();
                sendBothWays(ada);
                browser.run("window.written = session.map('board').put('next', 8)");
                start(router, port);

                expectEachOnceAndInOrder(ada, 1);
                assertThat(browser.runAsync("return [await written, session.code, session.self.isOwner].join()")
                                .asText())
                        .isEqualTo("true," + code + ",true");
                expectCleanLeave(ada);
                assertThat(ada.session.map("board", Codec.text()).snapshot())
                        .isEqualTo(Map.of("turn", "7", "next", "8"));
            }
        } finally {
            router.discard();
        }
    }

    private static Program serve(int port, int webSocketPort, String option) {
        return new Program(
                "router",
                new Log(),
                List.of(),
                Waystation.class,
                "serve",
                "--host=127.0.0.1",
                "--port=" + port,
                "--ws-port=" + webSocketPort,
                "--memory=64MiB",
                option);
    }

    private static void start(Program router, int port) throws IOException {
        router.start();
        Patience.await("the router's port")
                .ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }
}
