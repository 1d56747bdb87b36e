package dev.waystation.router.service.internal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.TlsIdentity;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.helpers.NOPLogger;

/** The samples were written by OpenSSL 3, and their keys protect nothing. */
class CertificatesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/tls");

    @TempDir
    Path folder;

    private static TlsIdentity sample(String certificate, String key) {
        return TlsIdentity.files(SAMPLES.resolve(certificate), SAMPLES.resolve(key));
    }

    private static Certificate[] shownBy(Router router) throws IOException {
        try (SSLSocket socket = Route.encrypt(Route.TLS.dial(router))) {
            return socket.getSession().getPeerCertificates();
        }
    }

    private TlsIdentity install(String certificate, String key) throws IOException {
        return TlsIdentity.files(
                Files.write(folder.resolve("fullchain.pem"), Files.readAllBytes(SAMPLES.resolve(certificate))),
                Files.write(folder.resolve("privkey.pem"), Files.readAllBytes(SAMPLES.resolve(key))));
    }

    @ParameterizedTest
    @CsvSource({
        "rsa-pkcs1.crt, rsa-pkcs1.key, 1",
        "rsa-pkcs8.crt, rsa-pkcs8.key, 1",
        "ec-pkcs8.crt, ec-pkcs8.key, 1",
        "ed25519.crt, ed25519.key, 1",
        "ed448.crt, ed448.key, 1",
        "rsa-pss.crt, rsa-pss.key, 1",
        "p521.crt, p521.key, 1",
        "chain.crt, ec-sec1.key, 2"
    })
    void servesEachFormOfKey(String certificate, String key, int chainLength) throws IOException {
        try (Router router = Router.onLoopback().tls(sample(certificate, key)).start()) {
            Certificate[] shown = shownBy(router);
            assertThat(shown).hasSize(chainLength);
            assertThat(router.fingerprint()).contains(Fingerprint.of(shown[0]));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rsa-pkcs1.crt, rsa-pkcs8.key, rsa-pkcs8.key holds a key that does not belong",
        "rsa-pkcs1.crt, ec-sec1.key, ec-sec1.key holds a key that does not belong",
        "ec-sec1.crt, ec-pkcs8.key, ec-pkcs8.key holds a key that does not belong",
        "ec-pkcs8.crt, ec-sec1.key, ec-sec1.key holds a key that does not belong",
        "ec-sec1.crt, ed25519.key, ed25519.key holds a key that does not belong",
        "ec-pkcs8.crt, encrypted-pkcs8.key, encrypted-pkcs8.key holds a key that is encrypted",
        "ec-sec1.crt, encrypted-sec1.key, encrypted-sec1.key holds a key that is encrypted",
        "ec-sec1.key, ec-sec1.crt, ec-sec1.key holds no certificate",
        "ec-sec1.crt, ec-sec1.crt, ec-sec1.crt holds no private key",
        "ec-sec1.crt, missing.key, missing.key: no such file",
    })
    void aWrongPairIsNamedAtTheStart(String certificate, String key, String message) {
        assertThatIOException()
                .isThrownBy(Router.onLoopback().tls(sample(certificate, key))::start)
                .withMessageContaining(message);
    }

    /** L is the leaf, I its issuer and R the root, and X has nothing to do with them. */
    @ParameterizedTest
    @CsvSource({"LIR, LIR", "RIL, LIR", "IRL, LIR", "LLI, LI", "LIRIR, LIR", "XLI, LI", "RL, L"})
    void aChainIsServedInOrderHoweverItWasPastedTogether(String pasted, String served) throws IOException {
        String[] blocks = (Files.readString(SAMPLES.resolve("long-chain.crt"))
                        + Files.readString(SAMPLES.resolve("rsa-pkcs8.crt")))
                .split("(?=-----BEGIN)", -1);
        Path file = Files.write(
                folder.resolve("chain.pem"),
                pasted.chars()
                        .mapToObj(letter -> blocks["LIRX".indexOf(letter)])
                        .toList());

        try (Router router = Router.onLoopback()
                .tls(TlsIdentity.files(file, SAMPLES.resolve("ec-sec1.key")))
                .start()) {
            assertThat(shownBy(router))
                    .extracting(shown ->
                            ((X509Certificate) shown).getSubjectX500Principal().getName())
                    .containsExactlyElementsOf(served.chars()
                            .mapToObj(letter -> List.of("CN=leaf", "CN=intermediate", "CN=root")
                                    .get("LIR".indexOf(letter)))
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLS_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA"})
    void aSuiteWithoutForwardSecrecyOrAnAeadCipherIsRefused(String suite) throws IOException {
        try (Router router = Router.onLoopback()
                        .tls(sample("rsa-pkcs8.crt", "rsa-pkcs8.key"))
                        .start();
                SSLSocket socket = Route.encrypt(Route.TLS.dial(router))) {
            socket.setEnabledCipherSuites(new String[] {suite});

            assertThatIOException().isThrownBy(socket::startHandshake);
        }
    }

    @Test
    void readsFilesThatWindowsHasSaved() throws IOException {
        String both =
                Files.readString(SAMPLES.resolve("ec-sec1.key")) + Files.readString(SAMPLES.resolve("ec-sec1.crt"));
        Path file = Files.writeString(folder.resolve("both.pem"), "\uFEFF" + both.replace("\n", " \r\n"));
        assertThat(TlsIdentity.files(file, file).check())
                .isEqualTo(sample("ec-sec1.crt", "ec-sec1.key").check());
    }

    @Test
    void aRenewalIsPickedUpWhileClientsPlayOn() throws Exception {
        try (Router router = Router.onLoopback()
                        .tls(install("ec-sec1.crt", "ec-sec1.key"))
                        .start();
                RawClient before = new RawClient(Route.TLS.open(router)).greet()) {
            Fingerprint renewed = install("ec-pkcs8.crt", "ec-pkcs8.key").check();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> router.fingerprint().orElseThrow().equals(renewed));
            assertThat(Fingerprint.of(shownBy(router)[0])).isEqualTo(renewed);
            try (RawClient after = new RawClient(Route.TLS.open(router)).greet()) {
                before.hostFor(after);
            }
        }
    }

    @Test
    void aPairThatIsHalfRenewedCutShortOrExpiredLeavesTheOldOneInUse() throws IOException {
        install("ec-pkcs8.crt", "ec-pkcs8.key");
        CertificateReloader reloader = new CertificateReloader(
                CertificateSource.files(folder.resolve("fullchain.pem"), folder.resolve("privkey.pem")),
                NOPLogger.NOP_LOGGER);
        ServerCertificate old = reloader.current();

        install("chain.crt", "ec-pkcs8.key");
        assertThatIOException().isThrownBy(reloader::reload).withMessageContaining("does not belong");
        install("expired.crt", "ec-sec1.key");
        assertThatIOException().isThrownBy(reloader::reload).withMessageContaining("and not now");
        String chain = Files.readString(SAMPLES.resolve("chain.crt"));
        Files.writeString(folder.resolve("fullchain.pem"), chain.substring(0, chain.length() - 100));
        assertThatIOException().isThrownBy(reloader::reload).withMessageContaining("cut short");
        Files.delete(folder.resolve("privkey.pem"));
        reloader.check();
        reloader.check();
        assertThat(reloader.current()).isSameAs(old);

        Fingerprint whole = install("chain.crt", "ec-sec1.key").check();
        reloader.check();
        assertThat(reloader.current()).as("until the files stand still").isSameAs(old);
        reloader.check();
        assertThat(reloader.current().fingerprint()).isEqualTo(whole);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSelfSignedCertificateIsMadeOnceAndKeptPrivate() throws Exception {
        Path file = folder.resolve("new/router.pem");
        Fingerprint first = TlsIdentity.selfSigned(file).check();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (Router router =
                Router.onLoopback().tls(TlsIdentity.selfSigned(file)).start()) {
            Certificate shown = shownBy(router)[0];
            shown.verify(shown.getPublicKey());
            assertThat(Fingerprint.of(shown)).isEqualTo(first);
        }
    }
}
