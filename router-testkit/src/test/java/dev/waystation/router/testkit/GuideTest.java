package dev.waystation.router.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The code of docs/games/testing-your-game.md. */
class GuideTest {
    private final TestNetwork lan = TestNetwork.seeded(1);
    private final Machine ada = lan.machine("Ada");
    private final Machine ben = lan.machine("Ben");

    private static Multiplayer<String> chessOn(Machine machine) {
        return Multiplayer.game("chess/3")
                .player(machine.name())
                .messages(Codec.text())
                .network(machine.network())
                .build();
    }

    @Test
    void aMoveCrossesABadLine() throws Exception {
        ben.lag(ofMillis(80)).jitter(ofMillis(20)).splits(true);
        Session<String> white = chessOn(ada).host(ada.embeddedRouter(), SessionOptions.named("Den"));
        Session<String> black = chessOn(ben).join(white.joined().await());
        black.joined().await();
        List<String> moves = new ArrayList<>();
        lan.every(ofMillis(16), () -> black.poll((from, move) -> moves.add(move)));

        white.broadcast("e4");

        lan.run(ofMillis(79));
        assertThat(moves).isEmpty();
        lan.run(ofMillis(40));
        assertThat(moves).containsExactly("e4");
    }

    @Test
    void aStallAndACutAreSurvivedButNotALongSilence() throws Exception {
        TestRouter router = lan.machine("server").startRouter();
        Session<String> game = chessOn(ada).host(router.address(), SessionOptions.named("Den"));
        game.joined().await();

        ada.stall(ofSeconds(5));
        game.lock().await();
        assertThat(lan.elapsed()).isGreaterThan(ofSeconds(5));

        ada.cut();
        game.unlock().await();
        assertThat(router.count(Counter.RESUMES)).isOne();

        ada.unplug();
        assertThat(game.closed().await().kind()).isEqualTo(Reason.Kind.ROUTER_LOST);
    }

    @Test
    void aCrashedGameGetsItsSeatBackAfterTheRouterHasRestarted() throws Exception {
        TestRouter router = lan.machine("server").startRouter();
        Session<String> game = chessOn(ada).host(router.address(), SessionOptions.named("Den"));
        game.joined().await();
        String saved = game.ticket().orElseThrow().encode();

        ada.crash();
        router.restart(ofSeconds(1));
        lan.run(ofSeconds(2));

        Session<String> again = chessOn(ada).rejoin(Ticket.decode(saved));
        again.joined().await();
        assertThat(again.self().isOwner()).isTrue();
    }

    @Test
    void aFullRouterTurnsAPlayerAway() throws Exception {
        Limits limits = Limits.defaults().with(Limit.CONNECTIONS, 1);
        TestRouter router = lan.machine("server").startRouter(limits);
        Session<String> white = chessOn(ada).host(router.address(), SessionOptions.named("Den"));
        Session<String> black = chessOn(ben).join(white.joined().await());

        assertThat(black.closed().await().kind()).isEqualTo(Reason.Kind.ROUTER_FULL);
        assertThat(router.count(Counter.CLOSED_ROUTER_FULL)).isOne();
    }

    @Test
    void aHostedGameIsListed() throws Exception {
        Session<String> white = chessOn(ada).host(ada.embeddedRouter(), SessionOptions.named("Den"));
        white.joined().await();

        SessionBrowser browser = chessOn(ben).browse(BrowseOptions.lan());
        browser.finished().await();

        assertThat(browser.sessions()).map(SessionListing::name).containsExactly("Den");
    }

    @Test
    void theGuideShowsThisCode() throws Exception {
        String guide = Files.readString(Path.of("../docs/games/testing-your-game.md"));
        String source = Files.readString(Path.of("src/test/java/dev/waystation/router/testkit/GuideTest.java"));
        List<String> snippets = Pattern.compile("(?s)```java(.*?)```")
                .matcher(guide)
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(snippets)
                .isNotEmpty()
                .allSatisfy(snippet -> assertThat(source).containsIgnoringWhitespaces(snippet));
    }
}
