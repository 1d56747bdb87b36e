package dev.waystation.it.skirmish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waystation.cli.Waystation;
import dev.waystation.examples.skirmish.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkirmishProcessTest {
    private static final Duration DEADLINE = Duration.ofMinutes(2);
    private static final List<String> GUESTS = List.of("Ben", "Cy", "Dee");

    private final Map<String, Process> processes = new LinkedHashMap<>();

    @TempDir
    Path folder;

    @AfterEach
    void endProcesses() {
        processes.values().forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void threeBotsFinishWithEqualStateAfterTheHostIsKilled() throws Exception {
        start("router", Waystation.class, List.of("serve", "--host", "127.0.0.1", "--port", "0"));
        String router = awaitOutput("router", "(127\\.0\\.0\\.1:\\d+)\\D").group(1);
        // Only the host is slow, so the game cannot end before the kill and is over soon after it.
        Process host = startBot("Ada", router, "--host", "--players=4", "--turns=18", "--pace=700", "--grace=1");
        for (String guest : GUESTS) {
            startBot(guest, router, "--join", "--pace=0");
        }

        awaitOutput("Ada", "Turn 3 of 18");
        host.destroyForcibly();

        for (String guest : GUESTS) {
            Process process = processes.get(guest);
            assertThat(process.waitFor(DEADLINE.toSeconds(), TimeUnit.SECONDS))
                    .as(output(guest))
                    .isTrue();
            assertThat(process.exitValue()).as(output(guest)).isZero();
            assertThat(output(guest))
                    .containsOnlyOnce("Ada has dropped out. The AI takes over.")
                    .containsOnlyOnce("runs the game now.")
                    .containsSubsequence("Turn 2 of 18", "Ada has dropped out", "Turn 18 of 18", "Game over");
            assertThat(Files.mismatch(save(guest), save(GUESTS.get(0))))
                    .as("where %s's save differs", guest)
                    .isEqualTo(-1);
        }
        assertThat(output("Ada")).doesNotContain("Game over");
        assertThat(Files.mismatch(save("Ada"), save(GUESTS.get(0))))
                .as("the saves moved on")
                .isNotEqualTo(-1);
    }

    private Process startBot(String name, String router, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("--bot", "--name", name, "--router", router, "--seed=1", "--folder=" + folder));
        return start(name, Main.class, arguments);
    }

    private Process start(String name, Class<?> main, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".out").toFile())
                .start();
        processes.put(name, process);
        return process;
    }

    private Matcher awaitOutput(String name, String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await(name + " prints " + regex)
                .atMost(DEADLINE)
                .until(() -> !processes.get(name).isAlive()
                        || pattern.matcher(output(name)).find());
        Matcher matcher = pattern.matcher(output(name));
        assertThat(matcher.find()).as(output(name)).isTrue();
        return matcher;
    }

    private String output(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".out"));
    }

    private Path save(String name) {
        return folder.resolve(name + ".save");
    }
}
