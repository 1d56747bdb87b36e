package dev.waystation.router.service.internal.tls;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import dev.waystation.router.service.internal.loop.Randomness;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/** The JDK's TLS, which works wherever Java does and with every kind of key. */
final class JdkEngine implements TlsEngine {
    private static final int RESUMABLE_SESSIONS = 1024;

    /** The engine queues an answer to every key update, whether or not the client reads. This is about a dozen of them. */
    private static final int MAX_UNANSWERED_BYTES = 512;

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final SSLEngine engine;
    private int unansweredBytes;

    private JdkEngine(SSLContext context, SSLParameters parameters) {
        engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(parameters);
    }

    static Supplier<TlsEngine> factory(X509Certificate[] chain, PrivateKey key)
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

        // Making an engine here also loads its classes, which the event loop would otherwise wait for.
        SSLEngine sample = context.createSSLEngine();
        sample.setUseClientMode(false);
        SSLParameters parameters = sample.getSSLParameters();
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        parameters.setCipherSuites(Arrays.stream(parameters.getCipherSuites())
                .filter(suite -> suite.matches("TLS_(AES|CHACHA20|ECDHE)_.*(GCM|POLY1305).*"))
                .toArray(String[]::new));
        return () -> new JdkEngine(context, parameters);
    }

    @Override
    public boolean handshake(ByteBuffer record, ByteBuffer out) throws SSLException {
        boolean open = isOpen(engine.unwrap(record, NOTHING));
        while (open && (engine.getHandshakeStatus() == NEED_TASK || owesAnswer())) {
            Runnable task = engine.getDelegatedTask();
            if (task == null) {
                open = isOpen(engine.wrap(NOTHING, out));
            } else {
                task.run();
            }
        }
        if (!open) {
            throw new SSLException("it gave up the handshake");
        }
        return engine.getHandshakeStatus() == NOT_HANDSHAKING;
    }

    @Override
    public boolean decrypt(ByteBuffer record, ByteBuffer out) throws SSLException {
        SSLEngineResult result = engine.unwrap(record, out);
        if (!isOpen(result)) {
            return false;
        }
        if (result.getHandshakeStatus() == NEED_TASK || record.hasRemaining()) {
            throw new SSLException("it asked for a second TLS handshake");
        }
        if (result.getHandshakeStatus() == NEED_WRAP && result.bytesProduced() == 0) {
            unansweredBytes += result.bytesConsumed();
        }
        if (unansweredBytes > MAX_UNANSWERED_BYTES) {
            throw new SSLException("it does not read the answers of TLS");
        }
        return true;
    }

    @Override
    public boolean owesAnswer() {
        return engine.getHandshakeStatus() == NEED_WRAP;
    }

    /** In TLS 1.2, a client that ends its output ends the router's too, and the payload is dropped. */
    @Override
    public void encrypt(ByteBuffer payload, ByteBuffer out) throws SSLException {
        unansweredBytes = 0;
        SSLEngineResult result;
        do {
            result = engine.wrap(payload, out);
        } while (isOpen(result)
                && result.bytesProduced() > 0
                && (payload.hasRemaining() || result.getHandshakeStatus() == NEED_WRAP));
        if (isOpen(result) && payload.hasRemaining()) {
            throw new SSLException("TLS takes no more output");
        }
    }

    @Override
    public void endOutput(ByteBuffer out) {
        engine.closeOutbound();
        try {
            encrypt(NOTHING, out);
        } catch (SSLException e) {
            // The socket ends without a last word.
        }
    }

    @Override
    public void free() {}

    private static boolean isOpen(SSLEngineResult result) throws SSLException {
        return switch (result.getStatus()) {
            case OK -> true;
            case CLOSED -> false;
            case BUFFER_OVERFLOW, BUFFER_UNDERFLOW -> throw new SSLException("a record is damaged");
        };
    }
}
