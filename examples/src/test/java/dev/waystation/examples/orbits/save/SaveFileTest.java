package dev.waystation.examples.orbits.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Craft.Part;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveFileTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/orbits/version-1.save");
    private static final Save SAMPLE = new Save(
            Instant.parse("2000-01-03T04:05:06.789Z"),
            List.of(new Craft(
                    7,
                    new Motion(new Vec3(9e5, -1e5, 0), new Vec3(210.5, 1_950.25, 0)),
                    List.of(new Part("Wren", ""), new Part("Möwe", "ben")))),
            GameBytes.of(new byte[] {1, 2, 3}));

    private Path path;

    @BeforeEach
    void choosePath(@TempDir Path folder) {
        path = folder.resolve("ada.save");
    }

    @Test
    void opensASaveOfTheFirstVersion() throws IOException {
        assertThat(SaveFile.read(VERSION_1)).contains(SAMPLE);
    }

    @Test
    void keepsTheLastSaveWhateverAKilledGameLeftBehind() throws IOException {
        Files.write(Path.of(path + ".new"), new byte[9_000]);
        try (SaveFile file = SaveFile.open(path)) {
            assertThat(file.load()).isEmpty();
            file.keep(SAMPLE);
            assertThat(file.load()).contains(SAMPLE);
        }
    }

    @Test
    void aSaveThatFailsLeavesTheOneBefore() throws IOException {
        try (SaveFile file = SaveFile.open(path)) {
            file.keep(SAMPLE);
            Files.createDirectory(Path.of(path + ".new"));

            assertThatIOException().isThrownBy(() -> file.keep(Save.newGame("Ada")));
            assertThat(file.load()).contains(SAMPLE);
        }
    }

    @Test
    void refusesASaveThatIsCutShortOrHasAnyByteChanged() throws IOException {
        byte[] whole = Files.readAllBytes(VERSION_1);
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x10;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                Files.write(path, damaged);
                assertThatIOException()
                        .isThrownBy(() -> SaveFile.read(path))
                        .withMessageContainingAll(path.toString(), "left as it is");
            }
        }
    }

    @Test
    void namesTheVersionOfASaveFromALaterGame() throws IOException {
        byte[] later = Files.readAllBytes(VERSION_1);
        later[7] = 2;
        Files.write(path, later);

        assertThatIOException()
                .isThrownBy(() -> SaveFile.read(path))
                .withMessageContaining("it has version 2, and this game reads version 1");
    }

    @Test
    void onlyOneGameAtATimeHasASave() throws IOException {
        SaveFile first = SaveFile.open(path);
        assertThatIOException().isThrownBy(() -> SaveFile.open(path)).withMessageContaining("another game is playing");

        first.close();
        SaveFile.open(path).close();
    }
}
