package dev.waystation.router.service;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Fingerprint;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Where a router's certificate and key come from. Immutable. Files are read when the router starts, and again within a few
 * seconds of any change; a pair that is bad or half written is logged, and the one before it stays in use.
 */
public final class TlsIdentity {
    /** The two texts as they were at one moment. */
    record Texts(Pem certificate, Pem key) {}

    private interface Source {
        Texts read() throws IOException;
    }

    private final Source first;
    private final Source later;

    private TlsIdentity(Source first, Source later) {
        this.first = first;
        this.later = later;
    }

    /**
     * PEM files, such as certbot's {@code fullchain.pem} and {@code privkey.pem}, or one file named twice.
     *
     * @param certificate the router's certificate, followed by any that lead to its authority
     * @param key RSA, EC or EdDSA, without a passphrase
     */
    public static TlsIdentity files(Path certificate, Path key) {
        Source files = () -> new Texts(Pem.read(certificate), Pem.read(key));
        return new TlsIdentity(files, files);
    }

    /**
     * For a host with no domain, whose players pin its {@linkplain Router#fingerprint fingerprint}. If the file is missing
     * when the router starts, a key and a certificate are made and kept there, readable by their owner alone.
     */
    public static TlsIdentity selfSigned(Path file) {
        Source kept = files(file, file).later;
        return new TlsIdentity(
                () -> {
                    SelfSigned.createIfMissing(file);
                    return kept.read();
                },
                kept);
    }

    /** A certificate and its key in one text, for a program that stores them itself. */
    public static TlsIdentity pem(String certificateAndKey) {
        Pem text = new Pem("the PEM text", certificateAndKey);
        Source fixed = () -> new Texts(text, text);
        return new TlsIdentity(fixed, fixed);
    }

    /** Makes a self-signed certificate for {@link #pem}. The text holds the key too, so keep it secret. */
    public static String newSelfSignedPem() {
        return SelfSigned.newPem();
    }

    /**
     * Reads and checks the pair as a starting router does, which makes a self-signed one that is missing. Blocks.
     *
     * @return the fingerprint that the router would have
     * @throws IOException with a message that names the file and what is wrong with it
     */
    @CanIgnoreReturnValue
    public Fingerprint check() throws IOException {
        return Credentials.of(readFirst()).fingerprint();
    }

    Texts readFirst() throws IOException {
        return first.read();
    }

    Texts readAgain() throws IOException {
        return later.read();
    }
}
