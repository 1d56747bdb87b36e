package dev.waystation.router.service.internal.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.internal.crypto.Pem;
import io.netty.internal.tcnative.Buffer;
import io.netty.internal.tcnative.SSL;
import io.netty.internal.tcnative.SSLContext;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * A certificate, its key and the router's settings, as BoringSSL holds them. Those that no engine uses any more are freed when the
 * next are made. A {@code Cleaner} would do it sooner, but its thread would outlive a game's router.
 */
final class BoringSslContext {
    private static final ReferenceQueue<BoringSslContext> UNUSED = new ReferenceQueue<>();
    private static final Map<Reference<?>, Runnable> TO_FREE = new ConcurrentHashMap<>();

    final long settings;
    final long chain;
    final long key;

    /** @throws Exception as the binding does: above all for a kind of key that BoringSSL lacks */
    private BoringSslContext(X509Certificate[] certificates, PrivateKey privateKey) throws Exception {
        settings = SSLContext.make(SSL.SSL_PROTOCOL_TLSV1_2 | SSL.SSL_PROTOCOL_TLSV1_3, SSL.SSL_MODE_SERVER);
        freeLater(settings, SSLContext::free);
        SSLContext.setCipherSuite(settings, "ECDHE+AESGCM:ECDHE+CHACHA20", false);
        SSLContext.setCurvesList(settings, "X25519", "P-256", "P-384", "P-521");
        SSLContext.setNumTickets(settings, 1);

        StringBuilder text = new StringBuilder();
        for (X509Certificate certificate : certificates) {
            text.append(Pem.encode("CERTIFICATE", certificate.getEncoded()));
        }
        chain = parse(text.toString(), SSL::parseX509Chain);
        freeLater(chain, SSL::freeX509Chain);
        key = parse(Pem.encode("PRIVATE KEY", privateKey.getEncoded()), bio -> SSL.parsePrivateKey(bio, null));
        freeLater(key, SSL::freePrivateKey);
    }

    /** Only where the library has loaded. Empty if it cannot serve this pair, as with an Ed448 or RSASSA-PSS key. */
    static Optional<Supplier<TlsEngine>> factory(X509Certificate[] chain, PrivateKey key) {
        for (Reference<?> unused; (unused = UNUSED.poll()) != null; ) {
            Objects.requireNonNull(TO_FREE.remove(unused)).run();
        }
        try {
            BoringSslContext context = new BoringSslContext(chain, key);
            new BoringSslEngine(context).free();
            return Optional.of(() -> new BoringSslEngine(context));
        } catch (Exception e) {
            SSL.clearError();
            return Optional.empty();
        }
    }

    private void freeLater(long pointer, LongConsumer free) {
        TO_FREE.put(new PhantomReference<>(this, UNUSED), () -> free.accept(pointer));
    }

    private interface Parser {
        long parse(long bio) throws Exception;
    }

    private static long parse(String pem, Parser parser) throws Exception {
        ByteBuffer bytes = ByteBuffer.allocateDirect(pem.length()).put(pem.getBytes(US_ASCII));
        long bio = SSL.newMemBIO();
        try {
            SSL.bioWrite(bio, Buffer.address(bytes), bytes.capacity());
            return parser.parse(bio);
        } finally {
            SSL.freeBIO(bio);
            bytes.put(0, new byte[bytes.capacity()]); // It may be a key. This also keeps the buffer alive until here.
        }
    }
}
