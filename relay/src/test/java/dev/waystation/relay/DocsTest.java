package dev.waystation.relay;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
    @Test
    void theSnippetsCompile(@TempDir Path folder) throws IOException {
        Snippets.assertTheyCompile(Path.of("../docs/worlds/relay.md"), folder);
    }
}
