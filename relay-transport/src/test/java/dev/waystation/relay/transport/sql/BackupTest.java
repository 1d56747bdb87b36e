package dev.waystation.relay.transport.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BackupTest {
    @TempDir
    Path folder;

    @Test
    void aBackupIsPrivateReadsBackAndReplacesNoFile() throws IOException {
        Path file = folder.resolve("backup.json");
        Backup.write(SampleWorld.SNAPSHOT, file);
        assertThatThrownBy(() -> Backup.write(at(Instant.EPOCH), file)).hasMessageContaining("exists already");

        assertThat(Backup.read(file)).isEqualTo(SampleWorld.SNAPSHOT);
        assertThat(folder.toFile().list()).containsExactly("backup.json");
        if (!OS.WINDOWS.isCurrentOs()) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void aBackupThatFailsHalfWayLeavesNothing() {
        assertThatThrownBy(() -> Backup.write(at(Instant.MAX), folder.resolve("backup.json")))
                .hasMessageContaining("frontier");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void theSampleReadsAsWindowsSavesIt(Charset charset) throws IOException {
        String text = "\uFEFF" + Files.readString(SampleWorld.BACKUP).replace("\n", "\r\n");
        assertThat(Backup.read(Files.writeString(folder.resolve("backup.json"), text, charset)))
                .isEqualTo(SampleWorld.SNAPSHOT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version" : 1       | "version" : 3      | version: is 3, and this Waystation reads only 1 to 2
            "version" : 1       | "version" : 2      | reports: is missing
            waystation-world    | other              | format: expected
            "docks"             | "dock"             | docks: is missing
            "id" : 8            | "id" : 3           | docks: has two entries for 3
            "last_dock_id" : 9  | "last_dock_id" : 7 | last_dock_id: is below the id of a dock
            "epoch" : 2         | "epoch" : "two"    | docks[0].epoch: expected
            """)
    void aFaultIsNamed(String right, String wrong, String message) throws IOException {
        Path file = folder.resolve("backup.json");
        Files.writeString(file, Files.readString(SampleWorld.BACKUP).replace(right, wrong));
        assertThatThrownBy(() -> Backup.read(file)).hasMessageContainingAll(file.toString(), message);
    }

    @Test
    void aBackupThatWasCutShortIsRefused() throws IOException {
        String text = Files.readString(SampleWorld.BACKUP).strip();
        Path file = Files.writeString(folder.resolve("backup.json"), text.substring(0, text.length() - 1));
        assertThatThrownBy(() -> Backup.read(file)).isInstanceOf(IOException.class);
    }

    @Test
    void aSnapshotShowsNoSetting() {
        assertThat(SampleWorld.SNAPSHOT).hasToString("world at revision 41 with 2 players and 2 docks");
    }

    private static WorldSnapshot at(Instant frontier) {
        return new WorldSnapshot(
                new Entry(1, 0, frontier, List.of(), List.of(), List.of()), List.of(), Map.of(), false);
    }
}
