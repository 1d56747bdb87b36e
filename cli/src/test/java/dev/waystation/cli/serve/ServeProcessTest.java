package dev.waystation.cli.serve;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Run;
import dev.waystation.cli.Waystation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes and real signals, in the C locale. */
@EnabledOnOs(OS.LINUX)
class ServeProcessTest {
    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void endProcess() {
        process.destroyForcibly();
    }

    @Test
    void sigtermSaysFarewellLogsTheCountersAndExitsWithZero() throws Exception {
        String address = serve("router --router-id first --router-id 'Zoë 玩家一 🚀x' -q -v");
        Run chat = new Run("chat", "--router", address, "--timeout", "1min", "--name", "Zoë\nINFO forged")
                .shows("You created");

        assertThat(signal("TERM")).isZero();

        assertThat(read("out")).contains("Router Zoë 玩家一 🚀x is", "Discovery is off");
        assertThat(read("err"))
                .contains("DEBUG", "Zoë\\nINFO forged", "closed_router_stopping=1")
                .doesNotContain("=0");
        assertThat(read("err").lines()).allMatch(line -> line.matches("[-0-9]{10}T[:.0-9]{12}Z (DEBUG|INFO) .*"));
        chat.exitsWith(1);
    }

    @Test
    void sigintExitsWithZeroAndTheLastSettingWins() throws Exception {
        String address =
                serve("--router -v --quiet --discovery --no-discovery --name -- --router-id --" + "x".repeat(70));
        new Run("ping", address, "-c", "1", "--timeout", "1min").exitsWith(0);

        assertThat(signal("INT")).isZero();

        assertThat(read("out")).contains("Router --" + "x".repeat(61) + " is", "Discovery is off");
        assertThat(read("err")).contains("INFO").doesNotContain("DEBUG");
    }

    @Test
    void withoutHandlersASignalJustEndsIt() throws Exception {
        serve("--no-signal-handlers --discovery --no-discovery --discovery --discovery-port 0");

        assertThat(signal("TERM")).isEqualTo(128 + 15);

        assertThat(read("out")).contains("Discovery answers");
        assertThat(read("err")).isEmpty();
    }

    @Test
    void aMachineThatFallsShortIsNamedInTheLog() throws Exception {
        serve(
                "ulimit -n 500; export JDK_JAVA_OPTIONS='-Dio.netty.native.workdir=/proc -Djava.library.path='",
                "--connections 437");

        assertThat(read("err")).contains("may open only 500 files; raise the limit to 501", "NIO");
    }

    private String serve(String arguments) throws IOException {
        return serve("", arguments + " --connections 100");
    }

    /** The arguments go through a script, which keeps their bytes whatever this JVM's locale. */
    private String serve(String preparation, String arguments) throws IOException {
        Path script = Files.writeString(
                folder.resolve("serve.sh"), preparation + "\n" + """
                if env --default-signal=INT true 2>/dev/null; then reset='env --default-signal=INT'; fi
                exec $reset "$1" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -cp "$2" %s serve %s --host 127.0.0.1 --port 0
                """.formatted(Waystation.class.getName(), arguments));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", script.toString(), java, System.getProperty("java.class.path"))
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().put("LC_ALL", "C");
        // The JVM announces these on standard error.
        builder.environment().keySet().removeIf(name -> name.matches("JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS"));
        process = builder.start();
        Run.eventually(() -> assertThat(read("out")).as(() -> read("err")).contains("Discovery"));
        Matcher address = Pattern.compile("127\\.0\\.0\\.1:\\d+").matcher(read("out"));
        assertThat(address.find()).isTrue();
        return address.group();
    }

    private int signal(String name) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
        assertThat(process.waitFor(Run.PATIENCE_SECONDS, SECONDS)).isTrue();
        return process.exitValue();
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
