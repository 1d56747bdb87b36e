package dev.waystation.relay.transport.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SqliteStorageTest extends StorageSuite {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("world.db");
    }

    @Override
    Database database() {
        return new SqliteDatabase(file());
    }

    @Override
    String place() {
        return file().toString();
    }

    @Override
    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void theSampleOfVersionOneOpens() throws IOException {
        Files.copy(SampleWorld.DATABASE, file());
        try (SqlStorage storage = SqlStorage.open(file())) {
            SampleWorld.assertIn(storage);
        }
    }

    @Test
    void aTemporaryFolderThatCannotHoldTheDriversCodeIsNamedWithTheCure() {
        Path missing = folder.resolve("missing");

        assertThatThrownBy(() -> SqliteLibrary.newFolderForCode(missing, "java.io.tmpdir"))
                .hasMessageContainingAll("temporary folder " + missing, "-Djava.io.tmpdir=");
    }

    @Test
    void theSamplesAreReadWithoutAHubAndWithoutChange() throws IOException {
        Files.copy(SampleWorld.DATABASE, file());
        assertThat(read()).isEqualTo(SampleWorld.SNAPSHOT);
        assertThat(file()).hasSameBinaryContentAs(SampleWorld.DATABASE);

        assertThat(SqlStorage.read(Files.copy(SampleWorld.DATABASE_2, folder.resolve("2.db"))))
                .isEqualTo(SampleWorld.SNAPSHOT_2);
    }

    @Test
    void everyCommitIsSynced() throws Exception {
        try (Database.Hold hold = database().hold(Duration.ZERO)) {
            int full = 2;
            assertThat(hold.sql().query("PRAGMA synchronous", row -> row.getInt(1)))
                    .containsExactly(full);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerCanReadAWorldWhateverItsName() throws IOException {
        Path odd = Files.createFile(folder.resolve("my world?mode=memory#1%20.db"));
        try (SqlStorage storage = SqlStorage.open(odd);
                Stream<Path> files = Files.list(folder)) {
            SampleWorld.writeTo(storage);
            assertThat(files).hasSize(4).allSatisfy(file -> {
                assertThat(file.toString()).startsWith(odd.toString());
                assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            });
        }
        assertThat(SqlStorage.read(Files.copy(odd, file()))).isEqualTo(SampleWorld.SNAPSHOT);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWorldThatWasDeletedConfirmsNoWrite() throws IOException {
        try (SqlStorage storage = open()) {
            Files.delete(file());
            assertThatThrownBy(() -> storage.commit(SampleWorld.LEDGER)).hasMessageContaining("moved, deleted or");
        }
    }

    @Test
    void readingAMissingWorldMakesNothing() {
        assertThatThrownBy(() -> SqlStorage.read(file())).hasMessage("There is no world at " + file() + ".");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void whatIsNotAWorldIsLeftAlone() throws Exception {
        execute("CREATE TABLE scores (points INTEGER)");
        byte[] before = Files.readAllBytes(file());
        assertThatThrownBy(this::open).hasMessageContaining("the database of some other program");
        assertThat(file()).hasBinaryContent(before);

        Path backup = Files.copy(SampleWorld.BACKUP, folder.resolve("backup.json"));
        assertThatThrownBy(() -> SqlStorage.open(backup)).hasMessageContainingAll("not a database", "import it");
        assertThat(backup).hasSameBinaryContentAs(SampleWorld.BACKUP);

        assertThatThrownBy(() -> SqlStorage.open(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> SqlStorage.open(folder.resolve("no/world.db")))
                .hasMessageContaining("no such file or folder");
    }
}
