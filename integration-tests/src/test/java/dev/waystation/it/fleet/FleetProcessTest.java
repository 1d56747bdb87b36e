package dev.waystation.it.fleet;

import static dev.waystation.it.support.Patience.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Three router processes and a database of their own, through all that an operator does to them, while games go on. */
@Tag("ci")
class FleetProcessTest {
    private static final int SESSIONS = 200;
    private static final long TURN_MILLIS = 100;

    /** The third seat keeps each game on the list. The grace outlasts a restart on a busy machine. */
    private static final SessionOptions GAME =
            SessionOptions.named("Den").seats(3).grace(Patience.DEADLINE.multipliedBy(2));

    private final Multiplayer<String> net = Multiplayer.game("fleet/1")
            .messages(Codec.text())
            .timeout(Patience.DEADLINE)
            .build();
    private final List<Game> games = new CopyOnWriteArrayList<>();
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();

    @Test
    @Timeout(600)
    void onlyTheGamesOfAKilledRouterEnd(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        ScheduledExecutorService players = Executors.newSingleThreadScheduledExecutor();
        try (TestServer database = new TestServer();
                Node a = new Node(database.url(), folder.resolve("a"));
                Node b = new Node(database.url(), folder.resolve("b"));
                Node c = new Node(database.url(), folder.resolve("c"))) {
            List<Node> nodes = List.of(a, b, c);
            startGames(nodes);
            Future<?> playing =
                    players.scheduleAtFixedRate(() -> games.forEach(Game::play), 0, TURN_MILLIS, MILLISECONDS);
            awaitDelivery(games);

            restartEach(nodes);
            drain(a, b);
            survive(database, b, c);
            kill(c, b);

            assertThat(playing).isNotDone();
            String password = database.url().substring(database.url().lastIndexOf('=') + 1);
            for (Node node : nodes) {
                assertThat(node.log()).doesNotContain(password, " ERROR ", "    at ");
            }
        } finally {
            players.shutdownNow();
            games.forEach(Game::close);
        }
    }

    @Test
    void aRouterWithoutADatabaseLoadsNoneOfThis() throws Exception {
        try (RouterProcess router = new RouterProcess(RouterProcess.Transport.NATIVE)) {
            assertThat(router.jcmd("VM.class_hierarchy").lines())
                    .anyMatch(name -> name.contains("dev.waystation.cli.serve.FleetOptions"))
                    .noneMatch(name -> name.matches(".*(router\\.fleet|com\\.zaxxer|org\\.postgresql)\\..*"));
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
            startGame(nodes.get(game % nodes.size()), nodes.get((game + 1) % nodes.size()));
        }
        assertThat(countByRouter(games).values()).hasSize(3).allMatch(count -> count > SESSIONS / 6);
    }

    private void restartEach(List<Node> nodes) throws Exception {
        for (Node node : nodes) {
            node.restart();
            awaitDelivery(games);
        }
        System.out.printf(
                "Fleet: %d sessions through three restarts; the longest pause was %d ms%n",
                games.size(),
                NANOSECONDS.toMillis(
                        games.stream().mapToLong(Game::longestPauseNanos).max().orElseThrow()));
        for (Node node : nodes) {
            awaitList(node, games);
            Game kept = on(node).get(0);
            Node other = nodes.get((nodes.indexOf(node) + 1) % nodes.size());
            try (Session<String> visitor = join(kept.code(), other)) {
                assertThat(visitor.members()).hasSize(3);
            }
            await("the visitor to be gone").until(kept::isWhole);
        }
    }

    private void drain(Node drained, Node other) throws Exception {
        drained.drain();
        awaitList(other, notOn(drained));
        awaitDelivery(games);
    }

    private void survive(TestServer database, Node one, Node other) throws Exception {
        database.stop();
        awaitList(one, on(one));
        awaitList(other, on(other));
        assertThat(startGame(one, one).router()).isEqualTo(one.address);
        assertThat(startGame(other, other).router()).isEqualTo(other.address);
        awaitDelivery(games);

        database.start();
        List<Game> listed = games.stream()
                .filter(game -> on(one).contains(game) || on(other).contains(game))
                .toList();
        awaitList(one, listed);
        awaitList(other, listed);
        startGame(one, other);
    }

    private void kill(Node killed, Node other) throws Exception {
        killed.kill();
        assertThat(startGame(other, other).router()).isEqualTo(other.address);
        awaitList(other, on(other));
        killed.launch(); // Its players learn from the successor that they need not wait out their grace.
        await("the killed router's games to end")
                .until(() -> on(killed).stream().allMatch(Game::hasEnded));
        assertThat(on(killed))
                .allSatisfy(game -> assertThat(game.endings()).map(Reason::kind).containsOnly(Reason.Kind.ROUTER_LOST));
        awaitDelivery(notOn(killed));
        System.out.printf(
                "Fleet: %d games ended with their router, and %d went on%n",
                on(killed).size(), notOn(killed).size());
    }

    private Game startGame(Node hostsRouter, Node guestsRouter) throws Exception {
        Session<String> host = net.host(hostsRouter.address, GAME);
        host.joined().await();
        Game game = new Game(host, join(host.invite().orElseThrow().code(), guestsRouter), faults);
        games.add(game);
        return game;
    }

    private Session<String> join(String code, Node through) throws Exception {
        Session<String> guest = net.join(Invite.parse(code, through.address));
        guest.joined().await();
        return guest;
    }

    /** Waits until all that has been sent so far has arrived, and a message more. */
    private void awaitDelivery(List<Game> running) {
        Map<Game, Long> sent = running.stream().collect(toMap(game -> game, Game::sent));
        await("every message to arrive")
                .failFast(() -> assertThat(running).flatMap(Game::endings).isEmpty())
                .until(() -> running.stream().allMatch(game -> game.received() > sent.get(game)));
        assertThat(faults).isEmpty();
        assertThat(running).allMatch(Game::isWhole);
    }

    private void awaitList(Node node, List<Game> expected) {
        await("the list of " + node.address)
                .pollInterval(Duration.ofMillis(200))
                .ignoreException(RouterException.class)
                .until(
                        () -> list(node).stream().collect(groupingBy(SessionListing::router, counting())),
                        countByRouter(expected)::equals);
    }

    private List<SessionListing> list(Node node) throws Exception {
        try (RouterConnection connection = net.connect(node.address)) {
            return connection.sessions().await();
        }
    }

    private List<Game> on(Node node) {
        return games.stream().filter(game -> game.router().equals(node.address)).toList();
    }

    private List<Game> notOn(Node node) {
        return games.stream()
                .filter(game -> !game.router().equals(node.address))
                .toList();
    }

    private static Map<RouterAddress, Long> countByRouter(List<Game> some) {
        return some.stream().collect(groupingBy(Game::router, counting()));
    }
}
