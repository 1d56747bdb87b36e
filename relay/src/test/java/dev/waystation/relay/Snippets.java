package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** The Java in a page of the docs, as one source file. */
public final class Snippets {
    private Snippets() {}

    public static void assertTheyCompile(Path page, Path folder) throws IOException {
        List<String> snippets = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(snippets).isNotEmpty();
        Path source = Files.writeString(folder.resolve("Snippets.java"), String.join("\n", snippets));
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();
    }
}
