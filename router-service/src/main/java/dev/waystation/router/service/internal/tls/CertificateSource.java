package dev.waystation.router.service.internal.tls;

import java.io.IOException;
import java.nio.file.Path;

/** Where a certificate and its key are read from. Both methods may block. */
public interface CertificateSource {
    /** The two texts as they were at one moment. */
    record Texts(PemFile certificate, PemFile key) {}

    Texts read() throws IOException;

    /** What a router reads as it starts, which is the one time at which a missing certificate may be made. */
    default Texts readAtStart() throws IOException {
        return read();
    }

    static CertificateSource files(Path certificate, Path key) {
        return () -> new Texts(PemFile.read(certificate), PemFile.read(key));
    }

    static CertificateSource text(String certificateAndKey) {
        PemFile text = new PemFile("the PEM text", certificateAndKey);
        return () -> new Texts(text, text);
    }

    static CertificateSource selfSigned(Path file) {
        return new CertificateSource() {
            @Override
            public Texts read() throws IOException {
                PemFile text = PemFile.read(file);
                return new Texts(text, text);
            }

            @Override
            public Texts readAtStart() throws IOException {
                SelfSignedCertificate.createIfMissing(file);
                return read();
            }
        };
    }
}
