package dev.waystation.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Path INDEX = DOCS.resolve("README.md");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

    static List<Path> manual() throws IOException {
        try (Stream<Path> files = Files.walk(DOCS)) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    static Stream<Path> others() {
        return Stream.of(
                        "README.md",
                        "CHANGELOG.md",
                        "CONTRIBUTING.md",
                        "examples/README.md",
                        "examples/orbits.md",
                        "examples/arena/README.md",
                        "integration-tests/conformance/README.md")
                .map(DOCS::resolveSibling);
    }

    @ParameterizedTest
    @MethodSource({"manual", "others"})
    void everyLinkLeadsToItsFileAndHeading(Path page) throws IOException {
        for (MatchResult link :
                LOCAL_LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).as(link.group()).exists();
            if (link.group(2) != null) {
                assertThat(anchorsOf(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        List<Path> listed = LOCAL_LINK
                .matcher(Files.readString(INDEX))
                .results()
                .map(link -> DOCS.resolve(link.group(1)))
                .toList();

        assertThat(manual()).filteredOn(page -> !page.equals(INDEX)).isSubsetOf(listed);
    }

    /** As GitHub makes them. */
    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
                .map(words -> words.strip().replace(' ', '-'))
                .toList();
    }
}
