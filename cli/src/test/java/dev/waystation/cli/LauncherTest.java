package dev.waystation.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.config.Quantities;
import dev.waystation.router.core.Limit;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real scripts in a small checkout, with stand-ins for Java and Maven that show how they were called. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = Run.PATIENCE_SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherTest {
    @TempDir
    Path folder;

    private Path root;

    @BeforeEach
    void layOut() throws IOException {
        root = folder.resolve("my games");
        Files.createDirectories(root.resolve("bin/lib"));
        for (String script : List.of("bin/waystation", "bin/lib/launch.sh", "bin/lib/memory.sh")) {
            Files.copy(Path.of("..", script), root.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my games/bin/waystation"));
        write("pom.xml", "");
        write("cli/pom.xml", "<artifactId>waystation-protocol</artifactId>\n");
        write("protocol/pom.xml", "");
        write("protocol/src/main/A.java", "");
        write("relay/src/main/B.java", "");
        fakeJava("17.0.1");
        program("mvn", "echo built >> builds; mkdir -p cli/target; touch cli/target/waystation.jar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1GiB", "100 MB", "1.5g", " 0512Mi ", "67108865", "70000kB", "1TiB"})
    void sizesTheJvmAsTheCommandReadsTheSize(String size) throws Exception {
        long mib = (Quantities.parse(size, Limit.Unit.BYTES) + (1 << 20) - 1) >> 20;

        assertThat(output(start("serve", "--memory=8m", "--memory", size)))
                .contains("-XX:MaxDirectMemorySize=" + (mib + 40) + "m", "-Xmx" + (96 + mib / 4) + "m", size);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void theSizeComesFromTheFlagOrElseTheVariableOrElseTheFile(Charset charset) throws Exception {
        String text = "\uFEFF\"memory\"\t= '1\u00A0GiB' # not 2g\r\n# memory = '3g'\r\n";
        Path file = Files.writeString(folder.resolve("my router.toml"), text, charset);
        ProcessBuilder launcher = launcher("serve");

        assertThat(output(start("serve", "--config", file.toString()))).contains("-Xmx352m");
        launcher.environment().put("WAYSTATION_CONFIG", file.toString());
        assertThat(output(launcher.start())).contains("-Xmx352m");
        launcher.environment().put("WAYSTATION_MEMORY", "400m");
        assertThat(output(launcher.start())).contains("-Xmx196m");
        launcher.command().add("--memory=40m");
        assertThat(output(launcher.start())).contains("-Xmx106m");
    }

    @Test
    void aSizeThatIsWrongOrOnlyANameLeavesTheDefault() throws Exception {
        assertThat(output(start("serve", "--memory", "lots", "--name", "--memory=1g")))
                .contains("-XX:MaxDirectMemorySize=296m")
                .containsSubsequence("-Xmx160m", "-Da=*", "-Db", "-jar");
    }

    @Test
    void buildsOnlyWhenSomethingThatItNeedsHasChanged() throws Exception {
        output(start());
        ageEverything();
        write("relay/src/main/B.java", "changed");
        output(start());
        assertThat(builds()).isEqualTo(1);

        Files.delete(root.resolve("protocol/src/main/A.java"));
        output(start());
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void twoAtOnceBuildOnceEvenAfterABuilderWasKilled() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Files.createDirectories(root.resolve("target"));
        Files.createSymbolicLink(root.resolve("target/launch.lock"), Path.of("" + dead.pid()));

        for (Process launcher : List.of(start("ping"), start("ping"))) {
            assertThat(output(launcher)).endsWith("ping");
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void buildsWhereThereAreNoSymbolicLinksAsInGitBash() throws Exception {
        program("ln", "exit 1");
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        write("target/launch.lock", dead.pid() + "\n");

        assertThat(output(start("ping"))).endsWith("ping");
        assertThat(root.resolve("target/launch.lock")).doesNotExist();
    }

    @Test
    void aFailedBuildIsShownAndLeavesNoJar() throws Exception {
        program("mvn", "mkdir -p cli/target; touch cli/target/waystation.jar; echo A.java is broken; exit 1");

        assertThat(output(start())).endsWith("A.java is broken", "link: the build failed");
        assertThat(root.resolve("cli/target/waystation.jar")).doesNotExist();
    }

    @Test
    void anOldJavaIsNamed() throws Exception {
        fakeJava("1.8.0_402");

        assertThat(output(start())).singleElement().asString().contains("is Java 8; install JDK 17");
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"})
    void aCollectorThatTheUserChoseReplacesOurs(String variable) throws Exception {
        ProcessBuilder launcher = launcher("serve");
        launcher.environment().put(variable, "-Da -XX:+UseG1GC");

        assertThat(output(start("serve"))).contains("-XX:+UseSerialGC");
        assertThat(output(launcher.start())).contains("-jar").doesNotContain("-XX:+UseSerialGC");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aCheckoutPathBeyondAsciiGetsALocaleInWhichJavaCanOpenIt() throws Exception {
        program("java", "echo 'openjdk full version \"17\"'; echo \"locale $LC_ALL\"");
        program("locale", "echo ANSI_X3.4-1968");
        // The shell names the folder, since this JVM may be in an ASCII locale itself.
        String copyAndRun = "to=$'Zo\\303\\253'; cp -R 'my games' $to; $to/bin/waystation; rm -r $to";
        ProcessBuilder launcher = launcher();
        launcher.environment().put("LC_ALL", "C");

        assertThat(output(launcher.start())).endsWith("locale C");
        assertThat(output(launcher.command("bash", "-c", copyAndRun).start())).endsWith("locale C.UTF-8");
    }

    private Process start(String... arguments) throws IOException {
        return launcher(arguments).start();
    }

    private ProcessBuilder launcher(String... arguments) {
        List<String> command = new ArrayList<>(List.of(folder.resolve("link").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", root.resolve("tools").toString());
        builder.environment().put("JAVA_OPTS", "-Da=*  -Db");
        builder.environment().put("PATH", root.resolve("tools/bin") + ":" + System.getenv("PATH"));
        return builder;
    }

    private static List<String> output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();
    }

    private int builds() throws IOException {
        return Files.readAllLines(root.resolve("builds")).size();
    }

    private void ageEverything() throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000_000L));
            }
        }
    }

    private void fakeJava(String version) throws IOException {
        // Only the real Java can say how much memory the settings ask for.
        program("java", """
                case "$*" in
                  -fullversion) echo 'openjdk full version "%s"' ;;
                  *" -cp "*) while [ "$1" != -cp ]; do shift; done; shift 2; exec '%s' -XX:TieredStopAtLevel=1 -cp '%s' "$@" ;;
                  *) printf '%%s\\n' "$@" ;;
                esac""".formatted(
                        version,
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        System.getProperty("java.class.path")));
    }

    private void program(String name, String body) throws IOException {
        assertThat(write("tools/bin/" + name, "#!/bin/sh\n" + body + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private Path write(String file, String text) throws IOException {
        Path path = root.resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, text);
    }
}
