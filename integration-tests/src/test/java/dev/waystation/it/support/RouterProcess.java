package dev.waystation.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code bin/waystation serve} on loopback, with the memory caps that the launcher sets and with Netty's leak detection at
 * paranoid. Closing it fails the test if it has died, leaked, logged a failure, or does not stop cleanly.
 */
public final class RouterProcess implements AutoCloseable {
    /** Which of Netty's transports the router uses. */
    public enum Transport {
        /** Epoll on Linux. */
        NATIVE,
        NIO
    }

    private static final Pattern PORT = Pattern.compile("listening on TCP port (\\d+)\\.");
    private static final Pattern TROUBLE =
            Pattern.compile(" ERROR |LEAK|unexpected failure|Exception|Error\\b|^\\s+at ");

    /** Long enough for the launcher to build the JAR, which it does under {@code mvn test}. */
    private static final Duration START_DEADLINE = Duration.ofMinutes(5);

    private final Path log = Files.createTempFile("waystation-router", ".log");
    private final Process process;
    private final int port;

    public RouterProcess(Transport transport, String... options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Project.ROOT.resolve("bin/waystation").toString());
        command.addAll(List.of("serve", "--host", "127.0.0.1", "--port", "0"));
        command.addAll(List.of(options));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", Project.JAVA_HOME.toString());
        builder.environment().put("JAVA_OPTS", String.join(" ", testFlags(transport)));
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        port = awaitPort();
    }

    /** What is added to the launcher's flags. */
    public static List<String> testFlags(Transport transport) {
        return List.of(
                "-Dio.netty.leakDetection.level=paranoid",
                "-Dio.netty.transport.noNative=" + (transport == Transport.NIO));
    }

    public int port() {
        return port;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    /** Runs a diagnostic command in the router's JVM. */
    public String jcmd(String command) throws IOException {
        return Commands.run(Commands.jdkTool("jcmd"), Long.toString(process.pid()), command);
    }

    @Override
    public void close() throws IOException {
        try {
            assertThat(process.isAlive()).as("the router is alive:%n%s", log()).isTrue();
            provokeLeakReports();
            process.destroy();
            Patience.await("the router to stop on SIGTERM").until(() -> !process.isAlive());
            assertThat(log().lines().filter(TROUBLE.asPredicate()))
                    .as("failures in the router's log")
                    .isEmpty();
            assertThat(process.exitValue()).as("the router's exit status").isZero();
            Files.delete(log);
        } finally {
            process.destroyForcibly();
        }
    }

    private int awaitPort() throws IOException {
        Patience.await("the router's port")
                .atMost(START_DEADLINE)
                .until(() -> !process.isAlive() || PORT.matcher(log()).find());
        Matcher announced = PORT.matcher(log());
        assertThat(announced.find()).as("the router starts:%n%s", log()).isTrue();
        return Integer.parseInt(announced.group(1));
    }

    /**
     * Netty reports a lost buffer only once it has been collected, and only when it allocates another. On epoll the router
     * allocates one only for a socket that is full.
     */
    private void provokeLeakReports() throws IOException {
        jcmd("GC.run");
        try (Room room = Room.of(2, port)) {
            StockClient sender = room.member(0);
            byte[] message = Payloads.noise(0, 128 * 1024);
            int count = 6;
            for (int i = 0; i < count; i++) {
                sender.broadcast(message);
            }
            sender.countOpenSessions();
            for (int i = 0; i < count; i++) {
                room.member(1).receive().expectData(sender, message);
            }
        }
    }
}
