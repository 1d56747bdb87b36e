package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.RouterAddress;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {
    /** The first key of RFC 8032, whose code docs/protocol-lobby.md gives. This text must always open. */
    private static final String SAMPLE = """
            -----BEGIN PRIVATE KEY-----
            MC4CAQAwBQYDK2VwBCIEIJ1hsZ3v/VpguoRK9JLsLMREScVpezJpGXA7rAMcrn9g
            -----END PRIVATE KEY-----
            -----BEGIN PUBLIC KEY-----
            MCowBQYDK2VwAyEA11qYAYKxCrfVS/7TyWQHOg7hcvPapiMlrwIaaPcHURo=
            -----END PUBLIC KEY-----
            """;

    @TempDir
    Path folder;

    private static String codeIn(Path file) throws IOException {
        return Invite.lasting(
                        RouterAddress.parse("a"), KeyFile.loadOrCreate(file).getPublic())
                .code();
    }

    @Test
    void aMissingKeyIsMadeOnceAndForItsOwnerAlone() throws IOException {
        Path file = folder.resolve("new/club.pem");

        assertThat(codeIn(file)).isEqualTo(codeIn(file));
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void opensAsEditorsSaveIt(String charset) throws IOException {
        Path file = Files.writeString(
                folder.resolve("key"), "\uFEFF" + SAMPLE.replace("\n", " \r\n"), Charset.forName(charset));
        assertThat(codeIn(file)).isEqualTo("157M-53TB-700Y-AFWV-3A8Z");
    }

    @Test
    void aDamagedFileIsNamedAndKept() throws IOException {
        Path file = Files.writeString(folder.resolve("key"), SAMPLE.substring(0, 130));

        assertThatThrownBy(() -> codeIn(file)).hasMessageContainingAll(file.toString(), "no PUBLIC KEY block");
        assertThat(file).hasSize(130);
    }
}
