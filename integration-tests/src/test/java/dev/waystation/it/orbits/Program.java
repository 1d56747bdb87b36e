package dev.waystation.it.orbits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Commands;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A main class that is run, killed and run again. What it prints goes to a log that it shares with the others. */
final class Program {
    private static final List<String> QUICK_START =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx128m");
    private static final int KILLED = 128 + 9;

    final String name;

    private final Log log;
    private final List<String> command = new ArrayList<>();
    private Process process;
    private Thread reader;
    private volatile boolean meantToRun;

    Program(String name, Log log, List<String> javaOptions, Class<?> main, Object... arguments) {
        this.name = name;
        this.log = log;
        command.add(Commands.jdkTool("java"));
        command.addAll(QUICK_START);
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
    }

    Program start() throws IOException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        meantToRun = true;
        BufferedReader output = process.inputReader(UTF_8);
        reader = new Thread(() -> {
            output.lines().forEach(line -> log.add(name, line));
            if (meantToRun) {
                log.giveUp(name + " has exited by itself");
            }
        });
        reader.start();
        return this;
    }

    void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Sends SIGKILL. Through its handle, which leaves the pipe open for what the process had already printed. */
    void kill() throws InterruptedException {
        meantToRun = false;
        process.toHandle().destroyForcibly();
        assertThat(awaitExit()).as("how %s ended", name).isEqualTo(KILLED);
        log.add(name, "was killed");
    }

    /** Sends SIGTERM. */
    void stop() throws InterruptedException {
        meantToRun = false;
        process.toHandle().destroy();
        awaitExit();
    }

    /** For the end of a test, whatever state it is in. */
    void discard() {
        meantToRun = false;
        if (process != null) {
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }
    }

    private int awaitExit() throws InterruptedException {
        int status = process.waitFor();
        reader.join();
        process.destroy(); // Closes its pipes.
        return status;
    }
}
