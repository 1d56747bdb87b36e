package dev.waystation.router.service;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.service.internal.tls.CertificateSource;
import dev.waystation.router.service.internal.tls.SelfSignedCertificate;
import dev.waystation.router.service.internal.tls.ServerCertificate;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Where a router's certificate and key come from. Immutable. Files are read when the router starts, and again within a few
 * seconds of any change; a pair that is bad or half written is logged, and the one before it stays in use.
 */
public final class TlsIdentity {
    final CertificateSource source;

    private TlsIdentity(CertificateSource source) {
        this.source = source;
    }

    /**
     * PEM files, such as certbot's {@code fullchain.pem} and {@code privkey.pem}, or one file named twice.
     *
     * @param certificate the router's certificate and any that lead to its authority, in any order
     * @param key RSA, EC or EdDSA, without a passphrase
     */
    public static TlsIdentity files(Path certificate, Path key) {
        return new TlsIdentity(CertificateSource.files(certificate, key));
    }

    /**
     * For a host with no domain, whose players pin its {@linkplain Router#fingerprint fingerprint}. If the file is missing
     * when the router starts, a key and a certificate are made and kept there, readable by their owner alone.
     */
    public static TlsIdentity selfSigned(Path file) {
        return new TlsIdentity(CertificateSource.selfSigned(file));
    }

    /** A certificate and its key in one text, for a program that stores them itself. */
    public static TlsIdentity pem(String certificateAndKey) {
        return new TlsIdentity(CertificateSource.text(certificateAndKey));
    }

    /** Makes a self-signed certificate for {@link #pem}. The text holds the key too, so keep it secret. */
    public static String newSelfSignedPem() {
        return SelfSignedCertificate.newPem();
    }

    /**
     * Reads and checks the pair as a starting router does, which makes a self-signed one that is missing. Blocks.
     *
     * @return the fingerprint that the router would have
     * @throws IOException with a message that names the file and what is wrong with it
     */
    @CanIgnoreReturnValue
    public Fingerprint check() throws IOException {
        return ServerCertificate.of(source.readAtStart()).fingerprint();
    }
}
