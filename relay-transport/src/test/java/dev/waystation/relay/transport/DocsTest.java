package dev.waystation.relay.transport;

import dev.waystation.relay.Snippets;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
    @ParameterizedTest
    @ValueSource(strings = {"worlds/network.md", "worlds/storage.md"})
    void theSnippetsCompile(String page, @TempDir Path folder) throws IOException {
        Snippets.assertTheyCompile(Path.of("../docs", page), folder);
    }
}
