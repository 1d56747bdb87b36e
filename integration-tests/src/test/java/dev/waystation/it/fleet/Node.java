package dev.waystation.it.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Project;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One place in a fleet, at which one process of {@code bin/waystation serve} follows another. */
final class Node implements AutoCloseable {
    /** Long enough for the launcher to build the JAR. */
    private static final Duration START_DEADLINE = Duration.ofMinutes(5);

    private static final String WAYSTATION =
            Project.ROOT.resolve("bin/waystation").toString();
    private static final String TOKEN = "a-token-for-the-fleet-test";

    final RouterAddress address = RouterAddress.of("127.0.0.1", Ports.free());
    private final int adminPort = Ports.free();
    private final HttpClient admin = HttpClient.newHttpClient();
    private final String database;
    private final Path folder;
    private final Path log;
    private Process process;
    private int loggedBefore;

    Node(String database, Path folder) throws IOException {
        this.database = database;
        this.folder = Files.createDirectory(folder);
        this.log = Files.createFile(folder.resolve("log"));
    }

    void launch() throws IOException {
        loggedBefore = log().length();
        List<String> command = new ArrayList<>(List.of(WAYSTATION, "serve", "--host", "127.0.0.1"));
        command.addAll(List.of("--port", Integer.toString(address.port()), "--public-address", address.toString()));
        command.addAll(List.of("--connections-per-address", "2000")); // All players are on this machine.
        command.addAll(List.of("--state", folder.resolve("state").toString()));
        command.addAll(List.of("--admin-port", Integer.toString(adminPort), "--admin-token", TOKEN));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().put("JAVA_HOME", Project.JAVA_HOME.toString());
        builder.environment().put("WAYSTATION_DATABASE", database);
        process = builder.start();
    }

    void awaitEntry() throws IOException {
        Patience.await("the router to enter the fleet")
                .atMost(START_DEADLINE)
                .until(() -> !process.isAlive() || log().indexOf("In the fleet's directory", loggedBefore) >= 0);
        assertThat(process.isAlive()).as("the router starts:%n%s", log()).isTrue();
    }

    void restart() throws IOException {
        process.destroy();
        assertThat(process.onExit().join().exitValue()).as(log()).isZero();
        launch();
        awaitEntry();
    }

    void drain() throws IOException {
        Commands.run(WAYSTATION, "drain", "--admin-port", Integer.toString(adminPort), "--admin-token", TOKEN);
    }

    /** Returns at once, so that the players are not kept from playing. */
    @SuppressWarnings("FutureReturnValueIgnored") // The test sees what comes of it.
    void startDraining() {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + adminPort + "/api/drain"))
                .header("Authorization", "Bearer " + TOKEN)
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        admin.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    }

    void awaitExit() throws IOException {
        Patience.await("the router to exit").until(() -> !process.isAlive());
        assertThat(process.exitValue()).as(log()).isZero();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void freeze() throws IOException {
        Commands.run("sh", "-c", "kill -STOP " + process.pid());
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }
}
