package dev.waystation.it.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientGuideTest {
    /** What the snippets take as given. */
    private static final String GAME = """
            import dev.waystation.router.client.*;
            import dev.waystation.router.service.*;
            import java.nio.file.*;
            import java.security.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.*;

            abstract class Guide {
                Multiplayer<String> net;
                Session<String> session;
                SessionListener<String> listener;
                SessionListing listing;
                Member member;
                Path file;
                abstract void show(Object text);
                abstract void drawFrame();
            """;

    @ParameterizedTest
    @ValueSource(strings = {"client.md", "finding-a-game.md", "staying-connected.md"})
    void everySnippetCompiles(String page, @TempDir Path folder) throws IOException {
        Matcher snippets = Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(Path.of("../docs", page)));
        StringBuilder source = new StringBuilder(GAME);
        while (snippets.find()) {
            source.append("void at" + snippets.start() + "() throws Exception {\n" + snippets.group(1) + "}\n");
        }
        assertThat(source).contains("net.");
        Path file = Files.writeString(folder.resolve("Guide.java"), source + "}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        errors,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        file.toString());
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }
}
