package dev.waystation.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Project;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page is the only copy of the tutorial's code. {@code .ci/release} builds its POM. */
@Tag("ci")
class TutorialTest {
    private static final Pattern FILE = Pattern.compile("(?s)`src/main/java/(\\w+\\.java)`:\n\n```java\n(.*?)```");

    @Test
    void everyStepCompilesAndTheGamePlays(@TempDir Path project) throws Exception {
        String page = Files.readString(Project.ROOT.resolve("docs/games/tutorial.md"));
        assertThat(FILE.matcher(page).results())
                .as("each block of Java is a file")
                .hasSize(page.split("```java", -1).length - 1);

        for (String step : page.split("\n## ", -1)) {
            List<MatchResult> files = FILE.matcher(step).results().toList();
            for (MatchResult file : files) {
                Files.writeString(project.resolve(file.group(1)), file.group(2));
            }
            if (!files.isEmpty()) {
                Javac.assertCompiles(project);
            }
        }

        Files.copy(Project.TEST_CLASSES.resolve("tutorial/Rehearsal.java"), project.resolve("Rehearsal.java"));
        Javac.assertCompiles(project);
        try (URLClassLoader game = new URLClassLoader(new URL[] {project.toUri().toURL()})) {
            game.loadClass("Rehearsal").getMethod("play").invoke(null);
        }
    }
}
