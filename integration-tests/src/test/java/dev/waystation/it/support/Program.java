package dev.waystation.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A main class that is run, killed and run again. What it prints goes to a log that it shares with the others. */
public final class Program {
    private static final List<String> QUICK_START =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx128m");
    private static final int KILLED = 128 + 9;

    public final String name;

    private final Log log;
    private final List<String> command = new ArrayList<>();
    private Process process;
    private Thread reader;
    private volatile boolean meantToRun;

    public Program(String name, Log log, List<String> javaOptions, Class<?> main, Object... arguments) {
        this(name, log, Project.CLASS_PATH, javaOptions, main, arguments);
    }

    public Program(
            String name, Log log, String classPath, List<String> javaOptions, Class<?> main, Object... arguments) {
        this.name = name;
        this.log = log;
        command.add(Commands.jdkTool("java"));
        command.addAll(QUICK_START);
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", classPath, main.getName()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
    }

    public Program in(Namespace machine) {
        command.addAll(0, machine.command());
        return this;
    }

    public Program start() throws IOException {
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

    /** For one that is meant to fail as it starts, so that its end does not stop the waits for others. */
    public void expectExit() {
        meantToRun = false;
    }

    public void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Sends SIGKILL. Through its handle, which leaves the pipe open for what the process had already printed. */
    public void kill() throws InterruptedException {
        meantToRun = false;
        process.toHandle().destroyForcibly();
        assertThat(awaitExit()).as("how %s ended", name).isEqualTo(KILLED);
        log.add(name, "was killed");
    }

    /** Sends SIGTERM. */
    public void stop() throws InterruptedException {
        meantToRun = false;
        process.toHandle().destroy();
        awaitExit();
    }

    /** For the end of a test, whatever state it is in. */
    public void discard() {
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
