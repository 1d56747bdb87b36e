package dev.waystation.router.client.internal.net;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.router.client.RouterAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Which certificates a client accepts: the pinned one, or else one that an authority has signed for the host. */
final class Trust {
    static final Trust SYSTEM = new Trust(null);

    private final @Nullable SSLContext authorities;

    Trust(@Nullable SSLContext authorities) {
        this.authorities = authorities;
    }

    /** Blocks: the first use reads the system's authorities. */
    SSLEngine engineFor(RouterAddress router) throws GeneralSecurityException {
        // A certificate names neither the dot that ends a full name nor the zone of an IPv6 address.
        String host = router.host().replaceFirst("\\.$|%.*", "");
        SSLEngine engine = contextFor(router).createSSLEngine(host, router.port());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setProtocols(Arrays.stream(parameters.getProtocols())
                .filter(version -> !version.matches("SSL.*|TLSv1|TLSv1\\.1"))
                .toArray(String[]::new));
        if (!router.pin().isPresent()) {
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
        }
        engine.setSSLParameters(parameters);
        return engine;
    }

    private SSLContext contextFor(RouterAddress router) throws GeneralSecurityException {
        if (!router.pin().isPresent()) {
            return authorities == null ? SSLContext.getDefault() : authorities;
        }
        // A context of its own, so that no session that was trusted for another reason can be resumed.
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {new Pin(router.pin().get())}, null);
        return context;
    }

    private static final class Pin extends X509ExtendedTrustManager {
        private final Fingerprint pinned;

        Pin(Fingerprint pinned) {
            this.pinned = pinned;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String keyType) throws CertificateException {
            Fingerprint shown = Fingerprint.of(chain[0]);
            if (!shown.equals(pinned)) {
                throw new CertificateException(
                        "its certificate is " + shown + ", not the pinned one; ask its host for a new link");
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String keyType, SSLEngine engine)
                throws CertificateException {
            checkServerTrusted(chain, keyType);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String keyType, Socket socket)
                throws CertificateException {
            checkServerTrusted(chain, keyType);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String keyType) throws CertificateException {
            throw new CertificateException("a pin is for routers only");
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String keyType, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, keyType);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String keyType, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, keyType);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
