package dev.waystation.router.service.internal.layer;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One client's TLS or WebSocket, after its handshake. It does no I/O, and its two directions end separately.
 *
 * <p>It consumes all of a buffer that it is given. It returns one of the loop's {@link LayerBuffers}, which the caller must be done
 * with before any layer of the same kind next works in the same direction.
 */
public interface Layer {
    /** The payload in these bytes from the client. There is none once the input has ended. */
    ByteBuffer decode(ByteBuffer bytes);

    /** Whether the client has ended its output, or the layer has failed. */
    boolean hasInputEnded();

    /** After a {@link java.net.ProtocolException} the output still works, so the client can be told why. */
    @Nullable
    IOException failure();

    /** How much input it keeps on the heap until the rest comes. */
    int heldBytes();

    /** The bytes that carry this payload, which must be a direct buffer. There are none once the output has ended. */
    ByteBuffer encode(ByteBuffer payload);

    /** Whether it has something to say by itself, such as a pong. */
    boolean owesAnswer();

    /** Ask only while the socket has room, so that answers to a client that never reads do not pile up. */
    ByteBuffer takeAnswer();

    /** The bytes that end the output, or none if that has been done. */
    ByteBuffer endOutput();

    /** Whether the socket's output should end with this layer's. */
    boolean endsSocketOutput();

    /** Frees what it holds, and ends both directions. It may be called twice. */
    void close();
}
