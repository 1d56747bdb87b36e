package dev.waystation.router.service.internal.tls;

import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;

/**
 * The server's end of one TLS connection. One thread uses it at a time, and gives it direct buffers. Each {@code out} is appended
 * to, and must have room.
 */
interface TlsEngine {
    /** Takes one whole record of the handshake, and returns whether that is now done. */
    boolean handshake(ByteBuffer record, ByteBuffer out) throws SSLException;

    /** Takes one whole record. Returns false if the client has ended its output with it. */
    boolean decrypt(ByteBuffer record, ByteBuffer out) throws SSLException;

    /** Whether {@link #encrypt} would write something even for no payload. */
    boolean owesAnswer();

    void encrypt(ByteBuffer payload, ByteBuffer out) throws SSLException;

    /** Writes {@code close_notify}, or after a failure the alert for it. */
    void endOutput(ByteBuffer out);

    /** Must be the last call. */
    void free();
}
