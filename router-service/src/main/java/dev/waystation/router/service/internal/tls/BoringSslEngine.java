package dev.waystation.router.service.internal.tls;

import io.netty.internal.tcnative.Buffer;
import io.netty.internal.tcnative.SSL;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;

/**
 * BoringSSL, called through Netty's binding and not through Netty's {@code SSLEngine}. That ends both directions at the first
 * {@code close_notify}, so a client that left cleanly would lose its last frames. BoringSSL itself goes on writing.
 *
 * <p>Its BIO, the stand-in for a socket, is pointed at one buffer for each call, as either a source or a sink.
 */
final class BoringSslEngine implements TlsEngine {
    /** Takes what BoringSSL writes while the BIO is a source: a handshake piece by piece, or an alert behind an unsent ticket. */
    private static final int SPILL_BYTES = 512;

    private final BoringSslContext context;
    private final long ssl;
    private final long bio;

    BoringSslEngine(BoringSslContext context) {
        this.context = context;
        ssl = SSL.newSSL(context.settings, true);
        try {
            bio = SSL.bioNewByteBuffer(ssl, SPILL_BYTES);
            SSL.setKeyMaterial(ssl, context.chain, context.key);
        } catch (Exception e) {
            SSL.freeSSL(ssl);
            throw new IllegalStateException("BoringSSL cannot use the certificate", e);
        }
    }

    @Override
    public boolean handshake(ByteBuffer record, ByteBuffer out) throws SSLException {
        int outcome;
        do {
            attach(record, false);
            outcome = outcome(SSL.doHandshake(ssl));
            advance(record);
            attach(out, true);
            SSL.bioFlushByteBuffer(bio);
            advance(out);
        } while (outcome == SSL.SSL_ERROR_WANT_WRITE && out.hasRemaining());
        if (outcome != SSL.SSL_ERROR_NONE && outcome != SSL.SSL_ERROR_WANT_READ) {
            throw new SSLException("it gave up the handshake");
        }
        return outcome == SSL.SSL_ERROR_NONE;
    }

    @Override
    public boolean decrypt(ByteBuffer record, ByteBuffer out) throws SSLException {
        attach(record, false);
        int count = SSL.readFromSSL(ssl, address(out), out.remaining());
        out.position(out.position() + Math.max(0, count));
        return outcome(count) != SSL.SSL_ERROR_ZERO_RETURN;
    }

    /** It answers a key update together with its next payload. */
    @Override
    public boolean owesAnswer() {
        return false;
    }

    @Override
    public void encrypt(ByteBuffer payload, ByteBuffer out) throws SSLException {
        attach(out, true);
        while (payload.hasRemaining()) {
            int count = SSL.writeToSSL(ssl, address(payload), payload.remaining());
            if (outcome(count) != SSL.SSL_ERROR_NONE) {
                throw new SSLException("TLS takes no more output");
            }
            payload.position(payload.position() + count);
        }
        advance(out);
    }

    @Override
    public void endOutput(ByteBuffer out) {
        attach(out, true);
        SSL.bioFlushByteBuffer(bio);
        SSL.shutdownSSL(ssl);
        SSL.clearError();
        advance(out);
    }

    @Override
    public void free() {
        try {
            SSL.freeSSL(ssl); // With its BIO.
        } finally {
            Reference.reachabilityFence(context);
        }
    }

    /** What a call's result means, unless that is a failure. */
    private int outcome(int result) throws SSLException {
        int outcome = result > 0 ? SSL.SSL_ERROR_NONE : SSL.getError(ssl, result);
        if (outcome == SSL.SSL_ERROR_SSL || outcome == SSL.SSL_ERROR_SYSCALL) {
            // Such as error:100000b8:SSL routines:OPENSSL_internal:NO_SHARED_CIPHER
            String error = SSL.getErrorString(SSL.getLastErrorNumber());
            SSL.clearError();
            throw new SSLException(error.substring(error.lastIndexOf(':') + 1));
        }
        return outcome;
    }

    private void attach(ByteBuffer buffer, boolean asSink) {
        SSL.bioSetByteBuffer(bio, address(buffer), buffer.remaining(), asSink);
    }

    /** Moves the attached buffer past what the BIO has read or written. */
    private void advance(ByteBuffer buffer) {
        buffer.position(buffer.limit() - SSL.bioLengthByteBuffer(bio));
    }

    private static long address(ByteBuffer buffer) {
        if (!buffer.isDirect()) {
            throw new IllegalArgumentException("BoringSSL needs a direct buffer");
        }
        return Buffer.address(buffer) + buffer.position();
    }
}
