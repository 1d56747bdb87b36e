package dev.waystation.router.service.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;

/** The JDK's TLS 1.3 client without a socket, so that a test decides which bytes travel together. */
public final class TlsClient {
    public final SSLEngine engine = Route.credulous().createSSLEngine();
    private final ByteBuffer in = ByteBuffer.allocate(1 << 20);
    private final ByteBuffer out = ByteBuffer.allocate(1 << 20);
    private final ByteBuffer payload = ByteBuffer.allocate(1 << 20);

    public TlsClient() throws SSLException {
        engine.setUseClientMode(true);
        engine.beginHandshake();
    }

    public boolean isShakingHands() {
        return engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING;
    }

    /** Takes bytes from the router, and returns the payload of the records that they complete. */
    @CanIgnoreReturnValue
    public byte[] receive(ByteBuffer bytes) throws SSLException {
        in.put(bytes).flip();
        do {
            proceed();
        } while (engine.unwrap(in, payload).bytesConsumed() > 0);
        in.compact();
        return drain(payload);
    }

    public void send(byte[] bytes) throws SSLException {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            engine.wrap(rest, out);
        }
    }

    public void updateKey() throws SSLException {
        engine.beginHandshake();
        proceed();
    }

    /** Everything that it has to send. */
    public byte[] output() throws SSLException {
        proceed();
        return drain(out);
    }

    private void proceed() throws SSLException {
        while (true) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> engine.getDelegatedTask().run();
                case NEED_WRAP -> engine.wrap(ByteBuffer.allocate(0), out);
                default -> {
                    return;
                }
            }
        }
    }

    private static byte[] drain(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.position()];
        buffer.get(0, bytes).clear();
        return bytes;
    }
}
