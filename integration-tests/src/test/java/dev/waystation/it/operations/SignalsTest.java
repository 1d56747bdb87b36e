package dev.waystation.it.operations;

import static dev.waystation.it.operations.Operated.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.it.support.Payloads;
import dev.waystation.it.support.Project;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.StockClient;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SignalsTest {
    @TempDir
    Path folder;

    @Test
    @SuppressWarnings("try") // The end of the game is what ends the drain.
    void aSuccessorTakesThePortsWhileStockPlayersFinishTheirGame() throws IOException {
        try (Operated old = new Operated("--drain-timeout=1h", "--router-id=old", "--ws-port=0");
                Room game = Room.of(3, old.port);
                StockClient browser = StockClient.greeted(old.port)) {
            String webSocketPort =
                    old.awaitLog("WebSockets are on TCP port (\\d+)").group(1);
            old.signal("TERM");

            assertThat(browser.receive().wording()).startsWith("router stopping");
            old.awaitLog("draining");
            assertThat(old.ask("GET /readyz").status()).isEqualTo(503);
            assertThat(old.ask("GET /healthz").status()).isEqualTo(200);
            assertThat(old.ask("POST /api/make-way", "Origin: http://elsewhere.example")
                            .status())
                    .isEqualTo(403);
            try (Operated next = new Operated(
                            "--port=" + old.port, "--admin-port=" + old.adminPort, "--ws-port=" + webSocketPort);
                    Room newGame = Room.of(2, old.port)) {
                old.signal("TERM"); // It means the same again.
                play(game);
                play(newGame);
                int moved = Integer.parseInt(
                        next.awaitLog("admin port is now (\\d+)").group(1));
                assertThat(Operated.ask(moved, "GET /api/status")
                                .json()
                                .at("/counters/members")
                                .asInt())
                        .isEqualTo(3);
                assertThat(next.metric("members")).isEqualTo(2);

                game.member(2).leave();
                assertThat(game.member(2).receive().wording()).startsWith("router stopping");
                game.close();
                browser.reset();
                assertThat(old.awaitExit()).isZero();
                play(newGame);
            }
        }
    }

    @Test
    @Tag("ci")
    void theDrainCommandEndsTheGamesThatOutlastItsTimeAndSavesNothing() throws IOException {
        Path state = folder.resolve("state");
        try (Operated router = new Operated("--admin-token=" + TOKEN, "--state=" + state);
                Room game = Room.of(1, router.port)) {
            String port = "--admin-port=" + router.adminPort;
            assertThat(Operated.waystation(1, "drain", port)).contains("needs its admin token");
            assertThat(Operated.waystation(1, "serve", "--host=127.0.0.1", "--port=0", port))
                    .contains("cannot open the admin port");

            assertThat(Operated.waystation(0, "drain", port, "--admin-token=" + TOKEN, "--timeout=1s"))
                    .contains("The ports are free");

            assertThat(game.member(0).receive().wording()).startsWith("router stopping");
            assertThat(router.awaitExit()).isZero();
            assertThat(state).doesNotExist();
        }
    }

    @Test
    @Tag("ci")
    void withAStateFileSigtermSavesAndDoesNotDrain() throws Exception {
        Path state = folder.resolve("state");
        try (Operated router = new Operated("--state=" + state, "--drain-timeout=1h");
                var session = Multiplayer.game("test/1")
                        .player("Ada")
                        .build()
                        .host(RouterAddress.parse("127.0.0.1:" + router.port), SessionOptions.named("Den"))) {
            session.joined().await();
            router.signal("TERM");

            assertThat(router.awaitExit()).isZero();
            assertThat(state).exists();
            try (Operated next = new Operated("--state=" + state, "--port=" + router.port)) {
                next.awaitLog("\"Ada\" #1 at .* resumed");
                assertThat(next.ask("GET /api/sessions")
                                .json()
                                .at("/sessions/0/name")
                                .asText())
                        .isEqualTo("Den");
            }
        }
    }

    @Test
    @Tag("ci")
    @SuppressWarnings("try") // The game only has to be there.
    void withTheShippedSettingsARestartIsBriefAndADrainLetsASuccessorIn() throws IOException {
        Path file = Files.copy(Project.ROOT.resolve("deploy/waystation.toml"), folder.resolve("waystation.toml"));
        try (Operated old = new Operated("--config=" + file, "--admin-token=" + TOKEN);
                Room stockGame = Room.of(2, old.port)) {
            Operated.waystation(0, "drain", "--admin-port=" + old.adminPort, "--admin-token=" + TOKEN);
            try (Operated next = new Operated("--config=" + file, "--port=" + old.port);
                    Room game = Room.of(2, old.port)) {
                play(stockGame);

                next.signal("TERM");

                assertThat(next.awaitExit()).isZero();
                assertThat(next.log()).doesNotContain("draining");
            }
        }
    }

    @Test
    void sighupAppliesWhatItCanAndKeepsEverythingOnAMistake() throws IOException {
        Path file = Files.writeString(folder.resolve("router.toml"), "log-format = 'json'\nsessions = 1\n");
        try (Operated router = new Operated("--config=" + file);
                Room game = Room.of(2, router.port)) {
            Files.writeString(file, "log-format = 'json'\nsessions = 2\nverbose = true\nname = 'New'\nmemory = '1g'");
            router.signal("HUP");
            router.awaitLog("need a restart: memory, name");
            assertThat(router.log()).contains("changed: log-level, sessions").doesNotContain("DEBUG");
            Room.of(1, router.port).close();
            router.awaitLog("\"DEBUG\"");

            Files.writeString(file, "deny = ['127.0.0.0/8']\nsessions = 3\nbacklog = '1 MiB'");
            router.signal("HUP");
            router.awaitLog("settings are as before: backlog");
            assertThat(router.metric("max_sessions")).isEqualTo(2);
            play(game);

            Files.writeString(file, "log-format = 'json'\nallow = ['10.0.0.0/8']");
            router.signal("HUP");
            assertThat(game.member(0).receive().wording()).contains("your address");
            assertThat(router.metric("connections_closed_total{reason=\"not_allowed\"}"))
                    .isEqualTo(2);

            // With no token, another site's name for 127.0.0.1 reads nothing, and nobody acts.
            assertThat(router.ask("GET /api/sessions", "Host: rebound.example:80")
                            .status())
                    .isEqualTo(403);
            assertThat(router.ask("GET /api/sessions", "Host: localhost:80").status())
                    .isEqualTo(200);
            assertThat(router.ask("POST /api/drain").status()).isEqualTo(403);

            router.signal("TERM");
            assertThat(router.awaitExit()).isZero();
            for (String line : router.log()
                    .lines()
                    .filter(line -> !line.contains("Picked up"))
                    .toList()) {
                assertThat(new ObjectMapper().readTree(line).fieldNames())
                        .toIterable()
                        .containsExactly("time", "level", "message");
            }
        }
    }

    private static void play(Room room) throws IOException {
        for (int turn = 0; turn < 20; turn++) {
            StockClient mover = room.member(turn % room.members().size());
            byte[] move = Payloads.noise(turn, 2000);
            mover.broadcast(move);
            for (StockClient other : room.allBut(mover)) {
                other.receive().expectData(mover, move);
            }
        }
    }
}
