package dev.waystation.router.service.internal.tls;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.service.internal.loop.Randomness;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/** One certificate and its key, checked and ready to serve. Immutable. */
public final class ServerCertificate {
    private static final int RESUMABLE_SESSIONS = 1024;

    private final X509Certificate certificate;
    private final Fingerprint fingerprint;
    private final SSLContext context;
    private final SSLParameters parameters;

    private ServerCertificate(X509Certificate certificate, SSLContext context) {
        this.certificate = certificate;
        this.fingerprint = Fingerprint.of(certificate);
        this.context = context;
        // Making an engine here also loads its classes, which the event loop would otherwise wait for.
        SSLEngine sample = context.createSSLEngine();
        sample.setUseClientMode(false);
        this.parameters = sample.getSSLParameters();
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        parameters.setCipherSuites(Arrays.stream(parameters.getCipherSuites())
                .filter(suite -> suite.matches("TLS_(AES|CHACHA20|ECDHE)_.*(GCM|POLY1305).*"))
                .toArray(String[]::new));
    }

    /** Slow, so not for the event loop. */
    public static ServerCertificate of(CertificateSource.Texts texts) throws IOException {
        X509Certificate[] chain = CertificateChain.read(texts.certificate()).toArray(X509Certificate[]::new);
        PrivateKey key = PrivateKeys.read(texts.key(), chain[0].getPublicKey(), texts.certificate());
        try {
            return new ServerCertificate(chain[0], context(chain, key));
        } catch (GeneralSecurityException e) {
            throw texts.certificate().problem("cannot be used: " + e.getMessage());
        }
    }

    private static SSLContext context(X509Certificate[] chain, PrivateKey key)
            throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("router", key, noPassword, chain);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, noPassword);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), new TrustManager[0], Randomness.seeded());
        context.getServerSessionContext().setSessionCacheSize(RESUMABLE_SESSIONS);
        return context;
    }

    SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(parameters);
        return engine;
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
