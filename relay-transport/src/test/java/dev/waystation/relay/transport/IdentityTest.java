package dev.waystation.relay.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {
    /** Holds the first test key of RFC 8032. */
    private static final Path VERSION_1 = Path.of("src/test/resources/identity/version-1.key");

    @TempDir
    Path folder;

    @Test
    void aFileOfVersion1StillOpensAndSignsAsTheStandardSays() throws IOException {
        Identity identity = Identity.loadOrCreate(VERSION_1);

        assertThat(identity).hasToString("21fe31dfa154a261626bf854046fd2271b7bed4b6abe45aa58877ef47f9721b9");
        assertThat(HexFormat.of().formatHex(identity.key.sign(new byte[0])))
                .startsWith("e5564300c360ac729086e2cc806e828a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aKeyReadsAsWindowsSavesIt(Charset charset) throws IOException {
        Path file =
                Files.writeString(folder.resolve("ada.key"), "\uFEFF" + Files.readString(VERSION_1) + "\r\n", charset);

        assertThat(Identity.loadOrCreate(file).owner())
                .isEqualTo(Identity.loadOrCreate(VERSION_1).owner());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aKeyIsMadeOnFirstUseForItsOwnerAlone() throws IOException {
        Path file = folder.resolve("new folder/ada.key");

        String owner = Identity.loadOrCreate(file).owner();

        assertThat(Identity.loadOrCreate(file).owner()).isEqualTo(owner);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file.getParent().toFile().list()).containsExactly("ada.key");
    }

    @Test
    void gamesThatStartAtOnceGetTheSameKey() throws Exception {
        int games = 8;
        CyclicBarrier allFoundNoFile = new CyclicBarrier(games);
        Callable<String> game = () -> Identity.loadOrCreate(folder.resolve("ada.key"), () -> {
                    try {
                        allFoundNoFile.await();
                    } catch (Exception e) {
                        throw new AssertionError(e);
                    }
                    return Identity.generate();
                })
                .owner();
        ExecutorService threads = Executors.newFixedThreadPool(games);
        List<String> owners = new ArrayList<>();

        for (Future<String> owner : threads.invokeAll(Collections.nCopies(games, game))) {
            owners.add(owner.get());
        }
        threads.shutdown();

        assertThat(owners)
                .containsOnly(Identity.loadOrCreate(folder.resolve("ada.key")).owner());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version":1    | "version":2   | version: is 2, and this library reads 1
            nWGx           | nWGy          | private_key: does not belong to the public key
            nWGx           | ''            | private_key: has 29 bytes; expected 32
            :"nWGx         | :nWGx         | not a valid JSON object
            """)
    void aDamagedFileIsExplainedNotQuotedAndNotReplaced(String good, String bad, String words) throws IOException {
        String damaged = Files.readString(VERSION_1).replace(good, bad);
        Path file = Files.writeString(folder.resolve("ada.key"), damaged);

        assertThatThrownBy(() -> Identity.loadOrCreate(file))
                .hasMessageContainingAll("ada.key", words)
                .hasMessageNotContaining("nWG");
        assertThat(file).hasContent(damaged);
    }
}
