package dev.waystation.files.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PrivateFilesTest {
    private static final PrivateFiles.Content FULL_DISK = stream -> {
        stream.write(new byte[100_000]);
        throw new IOException("no space left");
    };

    private Path folder;
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path folder) {
        this.folder = folder;
        file = folder.resolve("key");
    }

    @Test
    void creatingKeepsAFileThatAppearedMeanwhile() throws IOException {
        boolean created = PrivateFiles.create(file, slower -> {
            slower.write('a');
            assertThat(PrivateFiles.create(file, quicker -> quicker.write('b'))).isTrue();
        });

        assertThat(created).isFalse();
        assertThat(file).hasContent("b");
        assertThat(folder.toFile().list()).containsExactly("key");
    }

    @Test
    void replacingShowsTheOldContentUntilTheNewIsWholeAndClearsAnOldDraft() throws IOException {
        Files.writeString(file, "old");
        Files.writeString(folder.resolve("key.new"), "left by a writer that was killed");

        PrivateFiles.replace(file, stream -> {
            stream.write('n');
            stream.flush();
            assertThat(file).hasContent("old");
        });

        assertThat(file).hasContent("n");
        assertThat(folder.toFile().list()).containsExactly("key");
    }

    @Test
    void aFailureChangesNothingAndLeavesNoDraft() throws IOException {
        assertThatIOException().isThrownBy(() -> PrivateFiles.create(file, FULL_DISK));
        assertThat(folder).isEmptyDirectory();

        Files.writeString(file, "old");
        assertThatIOException().isThrownBy(() -> PrivateFiles.replace(file, FULL_DISK));
        assertThatIllegalStateException()
                .isThrownBy(() -> PrivateFiles.replace(file, stream -> {
                    throw new IllegalStateException();
                }));
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("key");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadTheFileOrItsDraft() throws IOException {
        Path replaced = Files.writeString(folder.resolve("replaced"), "old");
        Path empty = Files.createFile(folder.resolve("empty"));

        PrivateFiles.create(file, stream -> stream.write(1));
        PrivateFiles.replace(replaced, stream -> assertPrivate(folder.resolve("replaced.new")));
        PrivateFiles.ensure(empty);

        assertPrivate(file);
        assertPrivate(replaced);
        assertPrivate(empty);
    }

    private static void assertPrivate(Path file) throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
