package dev.waystation.cli.relay;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waystation.cli.Run;
import dev.waystation.cli.Waystation;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The hub as a real process, with real signals. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayProcessTest {
    private static final Multiplayer<byte[]> GAME = Multiplayer.game("test/1").build();
    private static final Instant NOON = Instant.parse("2000-01-01T12:00:00Z");

    @TempDir
    Path folder;

    private final List<String> log = new ArrayList<>();
    private Process hub;
    private BufferedReader output;
    private long calls;

    @AfterEach
    void endHub() {
        if (hub != null) {
            hub.destroyForcibly();
        }
    }

    @Test
    void theInviteAndTheDocksOutliveSigkillAndABackup() throws Exception {
        String world = folder.resolve("a world.db").toString();
        String copy = folder.resolve("copy.db").toString();
        String backup = folder.resolve("backup.json").toString();
        Invite invite = start("--world", world, "--game", "test/1");
        assertThat(invite.router().pin()).isPresent();
        try (NetworkLink ada = NetworkLink.open(GAME, invite, Identity.generate());
                NetworkLink bob = NetworkLink.open(GAME, invite, Identity.generate())) {
            greet(ada, "Ada");
            greet(bob, "Bob\u001b[2J");
            ada.send(new PlayerMessage.Report(CraftReport.of(ada.owner(), NOON, List.of())));
            assertThat(call(ada, new Command.Claim(1, bob.owner(), 1)).refusal())
                    .isNull();

            Run.eventually(() -> assertThat(status(world))
                    .contains("The hub is running.", "New players start at " + NOON, "pending")
                    .containsPattern("Ada +" + ada.owner().substring(0, 8) + " +live +0s")
                    .doesNotContain("\u001b"));
            assertThat(new Run("relay", "export", backup, "--world", world)
                            .exitsWith(0)
                            .out())
                    .contains("2 players and 1 dock to");

            assertThat(hub.destroyForcibly().waitFor(60, SECONDS)).isTrue();
            assertThat(status(world)).contains("The hub is not running.").doesNotContain("live");
            new Run("relay", "--world", copy, "import", backup).exitsWith(0);
            assertThat(start("--world", copy)).isEqualTo(invite);
            assertThat(greet(bob, "Bob").docks().docks()).hasSize(1);

            hub.destroy();
            assertThat(hub.waitFor()).isZero();
            assertThat(status(copy)).containsPattern("Bob +\\w+ +offline");
        }
    }

    @Test
    void aHostChangesAWorldThatRunsAndOneThatIsStopped() throws Exception {
        String config = Files.writeString(
                        folder.resolve("relay.toml"), "world = 'w.db'\ngame = 'test/1'\nadmin-port = 0\n")
                .toString();
        Invite invite = start("--config", config);
        try (NetworkLink ada = NetworkLink.open(GAME, invite, Identity.generate());
                NetworkLink twin = NetworkLink.open(GAME, invite, Identity.generate())) {
            greet(ada, "Ada");
            greet(twin, "ada");
            awaitLog(ada.owner() + " as member ", "from 127.0.0.1");

            new Run("relay", "ban", "--config", config, "Ada").exitsWith(2).shows("fits 2 players");
            new Run("relay", "ban", "--config", config, twin.owner().substring(0, 12))
                    .exitsWith(0)
                    .shows("Banned \"ada\"");
            assertThat(next(twin, HubMessage.Closed.class).reason().message()).contains("banned");
            new Run("relay", "--config", config, "announce", "Back", "soon").exitsWith(0);
            assertThat(next(ada, HubMessage.Announcement.class).text()).isEqualTo("Back soon");
            new Run(
                            "relay",
                            "backups",
                            "--config",
                            config,
                            folder.resolve("kept").toString())
                    .exitsWith(0);
            awaitLog("backed up to ", "kept");

            assertThat(get("/healthz")).contains("ok");
            assertThat(get("/metrics")).contains("waystation_relay_roster 2", "waystation_relay_backups_total 1");
            assertThat(get("/")).contains("world.js");
            assertThat(get("/api/world")).contains(ada.owner()).doesNotContain("private_key", "PRIVATE");

            Files.writeString(Path.of(config), "frontier-speed = 5\nseats = 3\n", StandardOpenOption.APPEND);
            new ProcessBuilder("kill", "-HUP", "" + hub.pid()).start().waitFor();
            awaitLog("reloaded; changed: frontier-speed");
            awaitLog("need a restart: seats");

            hub.destroy();
            assertThat(hub.waitFor()).isZero();
            Map<String, String> variables = Map.of("WAYSTATION_RELAY_CONFIG", config);
            new Run(variables, "relay", "forget", ada.owner()).exitsWith(0).shows("was forgotten");
            new Run(variables, "relay", "frontier", "yesterday").exitsWith(2).shows("such as 2000-01-01T12:00:00Z");
            new Run(variables, "relay", "frontier", NOON.toString()).exitsWith(0);
            JsonNode status = new ObjectMapper()
                    .readTree(new Run(variables, "relay", "status", "--json")
                            .exitsWith(0)
                            .out());
            assertThat(status.path("players").findValuesAsText("owner")).containsExactly(twin.owner());
            assertThat(status.path("banned").get(0).asText()).isEqualTo(twin.owner());
            assertThat(status.path("frontier").asText()).isEqualTo(NOON.toString());
        }
    }

    private void awaitLog(String... parts) throws IOException {
        while (log.stream().noneMatch(line -> Stream.of(parts).allMatch(line::contains))) {
            String line = output.readLine();
            assertThat(line).as("the hub ended after %s", log).isNotNull();
            log.add(line);
        }
    }

    private String get(String path) throws IOException {
        String url = log.stream()
                .filter(line -> line.startsWith("Admin port: "))
                .findFirst()
                .orElseThrow()
                .substring("Admin port: ".length());
        try (InputStream in =
                URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void aMistakeMakesNoWorld() throws Exception {
        String world = folder.resolve("world.db").toString();

        new Run("relay", "--world", world, "--database", "jdbc:postgresql://127.0.0.1/w?password=hunter2")
                .exitsWith(2)
                .shows("give one of them");
        new Run("relay", "--world", world, "--router", "127.0.0.1:1", "--port", "1")
                .exitsWith(2)
                .shows("do not go with --router");
        new Run("relay", "--world", world, "--game", "").exitsWith(2).shows("the build is empty");
        new Run("relay", "--world", world, "--seats", "70000").exitsWith(2).shows("70000 players");
        new Run("relay", "status", "--world", world).exitsWith(1).shows("world.db");
        new Run("relay", "import", "--world", world, world + ".json")
                .exitsWith(1)
                .shows("world.db.json");

        new Run("relay", "kick", "--world", world, "Ada").exitsWith(1).shows("world.db");
        assertThat(folder).isEmptyDirectory();
    }

    private Invite start(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Waystation.class.getName(),
                "relay",
                "--host",
                "127.0.0.1"));
        command.addAll(List.of(options));
        hub = new ProcessBuilder(command).redirectErrorStream(true).start();
        output = hub.inputReader(StandardCharsets.UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("Invite: ")) {
                return Invite.parse(line.substring("Invite: ".length()));
            }
            log.add(line);
        }
        throw new AssertionError("the hub printed no invite: " + log);
    }

    private static String status(String world) {
        try {
            return new Run("relay", "status", "--world", world).exitsWith(0).out();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private HubMessage.Answer greet(NetworkLink link, String handle) {
        next(link, HubMessage.WhoIsThere.class);
        return call(link, new Command.Hello(handle, 0, 0));
    }

    private HubMessage.Answer call(NetworkLink link, Command command) {
        link.send(new PlayerMessage.Call(++calls, command));
        return next(link, HubMessage.Answer.class);
    }

    private static <T> T next(NetworkLink link, Class<T> kind) {
        AtomicReference<HubMessage> found = new AtomicReference<>();
        Run.eventually(() -> {
            found.set(link.poll());
            assertThat(found.get()).as("problem: %s", link.problem()).isInstanceOf(kind);
        });
        return kind.cast(found.get());
    }
}
