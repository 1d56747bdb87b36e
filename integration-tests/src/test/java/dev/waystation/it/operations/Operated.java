package dev.waystation.it.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code bin/waystation serve} with an admin port, on loopback, and what an operator does to it. */
final class Operated implements AutoCloseable {
    record Answer(int status, String head, String body) {
        JsonNode json() throws IOException {
            assertThat(status).as(body).isEqualTo(200);
            return new ObjectMapper().readTree(body);
        }
    }

    static final String TOKEN = "0123456789abcdef";
    static final String BEARER = "Authorization: Bearer " + TOKEN;

    final int port;
    final int adminPort;
    private final Path log = Files.createTempFile("waystation-router", ".log");
    private final Process process;

    /** Both ports are free ones, unless the options name them. */
    Operated(String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("serve", "--host=127.0.0.1", "--port=0", "--admin-port=0"));
        arguments.addAll(List.of(options));
        process = launcher(arguments).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        Patience.await("the router to start")
                .atMost(Duration.ofMinutes(5)) // Under `mvn test` the launcher builds the JAR first.
                .until(() -> !process.isAlive() || log().contains("status page"));
        adminPort = Integer.parseInt(
                awaitLog("status page is at http://127.0.0.1:(\\d+)").group(1));
        port = Integer.parseInt(awaitLog("listening on TCP port (\\d+)").group(1));
    }

    /** Runs a command to its end, and returns what it wrote. */
    static String waystation(int expectedStatus, String... arguments) throws IOException {
        Process command = launcher(List.of(arguments)).start();
        String output = new String(command.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(command.onExit().join().exitValue()).as(output).isEqualTo(expectedStatus);
        return output;
    }

    /** Sends exactly these headers, which an HTTP library would not. */
    static Answer ask(int port, String methodAndPath, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) Patience.DEADLINE.toMillis());
            List<String> lines = new ArrayList<>(List.of(methodAndPath + " HTTP/1.1"));
            lines.addAll(List.of(headers));
            if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
                lines.add("Host: 127.0.0.1:" + port);
            }
            socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
            String[] parts =
                    new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    Answer ask(String methodAndPath, String... headers) throws IOException {
        return ask(adminPort, methodAndPath, headers);
    }

    /** The value on the line of /metrics that starts with this name and labels. */
    double metric(String name) throws IOException {
        String start = "waystation_" + name + " ";
        String metrics = ask("GET /metrics", BEARER).body();
        assertThat(metrics).contains("\n" + start);
        return Double.parseDouble(metrics.lines()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length()));
    }

    void signal(String name) throws IOException {
        Commands.run("sh", "-c", "kill -" + name + " " + process.pid());
    }

    @CanIgnoreReturnValue
    Matcher awaitLog(String regex) throws IOException {
        Pattern wanted = Pattern.compile(regex);
        Patience.await(regex)
                .until(() -> !process.isAlive() || wanted.matcher(log()).find());
        Matcher found = wanted.matcher(log());
        assertThat(found.find()).as("%s in:%n%s", regex, log()).isTrue();
        return found;
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    int awaitExit() {
        Patience.await("the router to stop").until(() -> !process.isAlive());
        return process.exitValue();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        assertThat(log()).doesNotContain("Exception", "unexpected failure", TOKEN);
        Files.delete(log);
    }

    private static ProcessBuilder launcher(List<String> arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Project.ROOT.resolve("bin/waystation").toString());
        builder.command().addAll(arguments);
        builder.environment().put("JAVA_HOME", Project.JAVA_HOME.toString());
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        return builder.redirectErrorStream(true);
    }
}
