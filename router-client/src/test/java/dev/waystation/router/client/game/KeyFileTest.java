package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.crypto.AccountKey;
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
    /** The first key of RFC 8032, whose code docs/wire/lobby.md gives. This text must always open. */
    private static final String SAMPLE = """
            -----BEGIN PRIVATE KEY-----
            MC4CAQAwBQYDK2VwBCIEIJ1hsZ3v/VpguoRK9JLsLMREScVpezJpGXA7rAMcrn9g
            -----END PRIVATE KEY-----
            -----BEGIN PUBLIC KEY-----
            MCowBQYDK2VwAyEA11qYAYKxCrfVS/7TyWQHOg7hcvPapiMlrwIaaPcHURo=
            -----END PUBLIC KEY-----
            """;

    /** An account's key as OpenSSL made it, which must always open too. */
    private static final String ACCOUNT_SAMPLE = """
            -----BEGIN PRIVATE KEY-----
            MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgjxdEqVLzTG9EZgt2
            qA/h7rnXgvaP/emDcPVbH1O4wQehRANCAATm/Sx3k9ve4qPLSallf9SKxA40Xow8
            NkE+CV83v1/OfAOixJBlpOznAqPYXDWvi7k+cBIzSS6FlDbzAzXKxc2s
            -----END PRIVATE KEY-----
            -----BEGIN PUBLIC KEY-----
            MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE5v0sd5Pb3uKjy0mpZX/UisQONF6M
            PDZBPglfN79fznwDosSQZaTs5wKj2Fw1r4u5PnASM0kuhZQ28wM1ysXNrA==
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

    @Test
    void anAccountsKeyKeepsItsAccount() throws IOException {
        Path file = Files.writeString(folder.resolve("key"), ACCOUNT_SAMPLE);

        assertThat(AccountKey.idOf(KeyFile.loadOrCreateAccount(file).getPublic().getEncoded()))
                .isEqualTo("key:2cc0f4b1f2a4e4c9d0c5b37f0ab2aca8");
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
