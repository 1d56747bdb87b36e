package dev.waystation.router.service.internal.tls;

import dev.waystation.protocol.Fingerprint;
import io.netty.handler.ssl.OpenSsl;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** One certificate and its key, checked and ready to serve. Immutable. */
public final class ServerCertificate {

    private final X509Certificate certificate;
    private final Fingerprint fingerprint;
    private final Supplier<TlsEngine> engines;
    private final boolean boringSsl;

    private ServerCertificate(X509Certificate[] chain, PrivateKey key) throws GeneralSecurityException, IOException {
        this.certificate = chain[0];
        this.fingerprint = Fingerprint.of(certificate);
        Optional<Supplier<TlsEngine>> faster = hasBoringSsl() ? BoringSslContext.factory(chain, key) : Optional.empty();
        this.boringSsl = faster.isPresent();
        this.engines = boringSsl ? faster.get() : JdkEngine.factory(chain, key);
    }

    /** Slow, so not for the event loop. */
    public static ServerCertificate of(CertificateSource.Texts texts) throws IOException {
        X509Certificate[] chain = CertificateChain.read(texts.certificate()).toArray(X509Certificate[]::new);
        PrivateKey key = PrivateKeys.read(texts.key(), chain[0].getPublicKey(), texts.certificate());
        try {
            return new ServerCertificate(chain, key);
        } catch (GeneralSecurityException e) {
            throw texts.certificate().problem("cannot be used: " + e.getMessage());
        }
    }

    /** The command brings the library, and a game may. */
    private static boolean hasBoringSsl() {
        return OpenSsl.isAvailable() && OpenSsl.versionString().equals("BoringSSL");
    }

    TlsEngine newEngine() {
        return engines.get();
    }

    boolean usesBoringSsl() {
        return boringSsl;
    }

    public Fingerprint fingerprint() {
        return fingerprint;
    }

    boolean isValidAt(Instant now) {
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && !now.isAfter(certificate.getNotAfter().toInstant());
    }

    String validity() {
        return "valid from " + certificate.getNotBefore().toInstant() + " to "
                + certificate.getNotAfter().toInstant();
    }
}
