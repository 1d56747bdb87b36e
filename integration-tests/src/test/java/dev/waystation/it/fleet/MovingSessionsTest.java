package dev.waystation.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.survival.Pauses;
import dev.waystation.it.survival.Tally;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.testing.TestSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Of three router processes one is killed and one is drained, under sessions that are set to outlive their router. */
@Tag("ci")
class MovingSessionsTest {
    private static final int SESSIONS = Integer.getInteger("sessions", Boolean.getBoolean("full") ? 200 : 15);
    private static final int PLAYERS = 2;
    private static final Duration TURN = Duration.ofMillis(SESSIONS > 20 ? 100 : 20);

    private interface Action {
        void run() throws IOException;
    }

    private final Multiplayer<String> net = Tally.named("Player").build();
    private final List<List<Tally>> games = new ArrayList<>();
    private final List<Tally> players = new ArrayList<>();

    @AfterEach
    void leave() {
        players.forEach(Tally::close);
    }

    /** A frozen router is like one whose machine has vanished, and is noticed only after the heartbeat timeout. */
    static Stream<String> failures() {
        return Boolean.getBoolean("full") ? Stream.of("killed", "frozen") : Stream.of("killed");
    }

    @ParameterizedTest
    @MethodSource("failures")
    @Timeout(600)
    void noGameEnds(String failure, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        try (TestSchema database = new TestSchema();
                Node a = new Node(database.url(), folder.resolve("a"));
                Node b = new Node(database.url(), folder.resolve("b"));
                Node c = new Node(database.url(), folder.resolve("c"))) {
            List<Node> nodes = List.of(a, b, c);
            startGames(nodes);
            List<Invite> links =
                    games.stream().map(MovingSessionsTest::inviteOf).toList();

            move(a, failure, failure.equals("killed") ? a::kill : a::freeze);
            move(b, "drained", b::startDraining);

            b.awaitExit();
            assertThat(on(c)).hasSize(SESSIONS);
            try (RouterConnection lists = net.connect(c.address)) {
                assertThat(lists.sessions().await())
                        .hasSize(SESSIONS)
                        .map(SessionListing::router)
                        .containsOnly(c.address);
            }
            // All at once, since a link that names a frozen router first leads on only after a timeout.
            List<Session<String>> visitors = links.stream()
                    .map(link -> net.join(Invite.parse(link.toString())))
                    .toList();
            for (int game = 0; game < SESSIONS; game++) {
                try (Session<String> visitor = visitors.get(game)) {
                    assertThat(visitor.joined().await().router()).isEqualTo(c.address);
                    assertThat(visitor.invite().orElseThrow().code())
                            .isEqualTo(links.get(game).code());
                    assertThat(visitor.members())
                            .startsWith(games.get(game).get(0).session.self());
                }
            }
            for (Node node : nodes) {
                assertThat(node.log()).doesNotContain(" ERROR ", "    at ");
            }
        }
    }

    private void startGames(List<Node> nodes) throws Exception {
        for (Node node : nodes) {
            node.launch();
        }
        for (Node node : nodes) {
            node.awaitEntry();
        }
        for (int game = 0; game < SESSIONS; game++) {
            RouterAddress router = nodes.get(game % nodes.size()).address;
            Tally host = new Tally(net.host(router, Tally.GAME.seats(PLAYERS + 1)), PLAYERS);
            games.add(List.of(host, new Tally(net.join(host.session.invite().orElseThrow()), PLAYERS)));
            players.addAll(games.get(game));
        }
        Tally.play(
                players,
                TURN,
                "every session to know the whole fleet",
                () -> games.stream()
                        .allMatch(game -> inviteOf(game).router().each().size() == nodes.size()));
        Tally.awaitDelivery(players, TURN, games);
    }

    private void move(Node node, String how, Action action) throws IOException {
        List<List<Tally>> moving = on(node);
        assertThat(moving).isNotEmpty();
        Tally.awaitDelivery(players, TURN, games);
        players.forEach(Tally::takeLongestPause);

        action.run();
        Tally.play(players, TURN, "the sessions to move", () -> on(node).isEmpty());
        Tally.awaitDelivery(players, TURN, games);

        assertThat(players).allMatch(player -> player.session.members().size() == PLAYERS);
        List<Long> pauses =
                moving.stream().map(game -> game.get(1).takeLongestPause()).toList();
        System.out.printf("Moving sessions: those of a router that is %s pause for %s%n", how, Pauses.describe(pauses));
    }

    private List<List<Tally>> on(Node node) {
        return games.stream()
                .filter(game -> inviteOf(game).router().port() == node.address.port())
                .toList();
    }

    private static Invite inviteOf(List<Tally> game) {
        return game.get(0).session.invite().orElseThrow();
    }
}
