package dev.waystation.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelloTest {
    @ParameterizedTest
    @ValueSource(strings = {"../README.md", "README.md"})
    void isQuotedAsItIs(String page) throws Exception {
        String source = Files.readString(Path.of("src/main/java/dev/waystation/examples/Hello.java"));
        String body = source.lines()
                .filter(line -> line.startsWith(" ".repeat(8)))
                .map(String::strip)
                .collect(Collectors.joining("\n"));

        assertThat(body.lines()).hasSize(5);
        assertThat(Files.readString(Path.of(page))).contains("```java\n" + body + "\n```");
    }

    @Test
    void greetsAndExitsByItself(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process hello = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Hello.class.getName())
                .redirectOutput(output.toFile())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        try {
            assertThat(hello.waitFor(60, TimeUnit.SECONDS)).as("has exited").isTrue();
            assertThat(hello.exitValue())
                    .as(Files.readString(folder.resolve("errors"), UTF_8))
                    .isZero();
            assertThat(Files.readAllLines(output)).containsExactly("Player: Hello, world!");
        } finally {
            hello.destroyForcibly();
        }
    }
}
