package dev.waystation.benchmarks.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.router.client.Invite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code waystation relay} with its own router on 127.0.0.1, and the meters on it. Needs Linux and {@code ss}. */
final class HubProcess implements AutoCloseable {
    private static final Pattern INVITE = Pattern.compile("Invite: (\\S+)\\R");

    /** Totals so far. The bytes are TCP payload on this process's connections to the hub. */
    record Meters(long nanos, long hubCpuNanos, long ownCpuNanos, long bytesDown, long bytesUp) {}

    private final Process process;
    private final Path output;

    /** The folder is for the world and the output. */
    HubProcess(String launcher, Path folder) throws IOException {
        output = folder.resolve("hub.log");
        String world = folder.resolve("world.db").toString();
        process = new ProcessBuilder(
                        launcher, "relay", "--game", Crowd.GAME, "--world", world, "--host", "127.0.0.1", "--port", "0")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    Invite awaitInvite() throws IOException, InterruptedException {
        while (process.isAlive()) {
            Matcher invite = INVITE.matcher(Files.readString(output));
            if (invite.find()) {
                return Invite.parse(invite.group(1));
            }
            Thread.sleep(50);
        }
        throw new IOException("the hub did not start: " + Files.readString(output));
    }

    Meters read(int port) throws IOException {
        Process ss = new ProcessBuilder("ss", "-HtinpO", "dport", "=", ":" + port).start();
        long down = 0;
        long up = 0;
        // The hub has a connection to its router too.
        for (String socket : ss.inputReader(UTF_8).lines().toList()) {
            if (socket.contains("pid=" + ProcessHandle.current().pid() + ",")) {
                down += field("bytes_received", socket);
                up += field("bytes_sent", socket);
            }
        }
        if (down == 0) {
            throw new IOException("ss shows no bytes on the players' sockets");
        }
        return new Meters(System.nanoTime(), cpuOf(process.toHandle()), cpuOf(ProcessHandle.current()), down, up);
    }

    private static long field(String name, String socket) {
        Matcher value = Pattern.compile(name + ":(\\d+)").matcher(socket);
        return value.find() ? Long.parseLong(value.group(1)) : 0;
    }

    private static long cpuOf(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
