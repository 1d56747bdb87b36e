package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.game;
import static dev.waystation.router.client.ScriptedRouter.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.protocol.internal.message.RouterMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DiscoveredRoutersTest {
    @AutoClose
    private final ScriptedRouter router = new ScriptedRouter();

    private final SkippingPlatform network = new SkippingPlatform();
    private final SessionBrowser browser = game().network(network)
            .build()
            .browse(BrowseOptions.withoutLan()
                    .probe(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1))
                    .timeout(ScriptedRouter.PATIENCE));

    DiscoveredRoutersTest() throws IOException {}

    private void discover(ScriptedRouter found, String name) throws IOException {
        network.discovery.onReply(
                InetAddress.getLoopbackAddress(),
                new Discovery.Reply(found.address().port(), text("local-router"), text(name)));
    }

    private List<RouterRow> rows() throws Exception {
        network.discovery.onSearchEnded();
        return browser.finished().await();
    }

    @Test
    void aStrangerCannotMakeTheBrowserInflateAHugeList() throws Exception {
        discover(router, "forged\nline");
        router.greet();
        router.write(ScriptedRouter.zeros(FrameType.SESSION_LIST, 16_000_000)
                .request(router.read().request()));
        assertThat(rows())
                .singleElement()
                .asString()
                .startsWith("\"forged\\nline\"")
                .endsWith("over the limit of 262144");
    }

    @Test
    void aDeadEndIsLeftOutWhenAnotherPathToTheSameRouterAnswers() throws Exception {
        try (ScriptedRouter deadEnd = new ScriptedRouter()) {
            discover(deadEnd, "Den");
            deadEnd.accept();
        }
        discover(router, "Den");
        discover(router, "Den");
        router.answer(router.accept(), ScriptedRouter.welcome(Feature.ROUTER_DETAILS.mask(), 4096));
        router.answer(router.read(), new RouterMessage.SessionList(List.of()));
        assertThat(rows()).extracting(RouterRow::address).containsExactly(router.address());
    }

    @Test
    void aProbeThatFailsIsReportedOnceAndTheSearchGoesOn() throws Exception {
        network.discovery.onProbeFailed("no route");
        network.discovery.onProbeFailed("no route");
        discover(router, "Den");
        router.greet();
        router.answer(router.read(), new RouterMessage.SessionList(List.of()));
        assertThat(rows()).singleElement().isInstanceOf(RouterRow.Answered.class);
        assertThat(browser.poll(row -> {})).as("problem, router, finished").isEqualTo(3);
    }
}
