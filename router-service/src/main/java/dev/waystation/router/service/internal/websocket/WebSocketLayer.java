package dev.waystation.router.service.internal.websocket;

import dev.waystation.protocol.internal.websocket.WebSocket;
import dev.waystation.protocol.internal.websocket.WebSocketDecoder;
import dev.waystation.router.service.internal.layer.Layer;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Makes an open WebSocket look like a socket: bytes each way, and a Close frame as the end of one direction. Netty's own
 * decoder gathers each frame whole, which would be up to 16 MiB for each client outside the router's budget.
 */
public final class WebSocketLayer implements Layer {
    /** With its header it fits one TLS record, and a client's library, which gathers a message whole, needs little room for it. */
    public static final int MESSAGE_BYTES = 16 * 1024 - WebSocket.MAX_HEADER_BYTES;

    private final WebSocketDecoder decoder = WebSocketDecoder.ofClientFrames();
    private final LayerBuffers buffers;
    private boolean closeSent;

    public WebSocketLayer(LayerBuffers buffers) {
        this.buffers = buffers;
    }

    @Override
    public ByteBuffer decode(ByteBuffer bytes) {
        decoder.decode(bytes, buffers.unmasked.clear());
        return buffers.unmasked.flip();
    }

    @Override
    public boolean hasInputEnded() {
        return decoder.end() != null;
    }

    @Override
    public @Nullable IOException failure() {
        WebSocketDecoder.End end = decoder.end();
        return end == null || end.problem() == null ? null : new ProtocolException(end.problem());
    }

    @Override
    public int heldBytes() {
        return 0;
    }

    @Override
    public ByteBuffer encode(ByteBuffer payload) {
        ByteBuffer out = buffers.framed.clear();
        for (int at = payload.position(); at < payload.limit() && !closeSent; at += MESSAGE_BYTES) {
            int size = Math.min(MESSAGE_BYTES, payload.limit() - at);
            WebSocket.putHeader(out, WebSocket.BINARY, size, false);
            out.put(out.position(), payload, at, size).position(out.position() + size);
        }
        payload.position(payload.limit());
        return out.flip();
    }

    @Override
    public boolean owesAnswer() {
        return decoder.hasPing();
    }

    @Override
    public ByteBuffer takeAnswer() {
        return control(WebSocket.PONG, decoder.takePing());
    }

    @Override
    public ByteBuffer endOutput() {
        WebSocketDecoder.End end = decoder.end();
        ByteBuffer close = control(WebSocket.CLOSE, (end == null ? WebSocket.Status.NORMAL : end.status()).payload());
        closeSent = true;
        return close;
    }

    /** The client answers Close with its own first. */
    @Override
    public boolean endsSocketOutput() {
        return false;
    }

    @Override
    public void close() {
        closeSent = true;
    }

    private ByteBuffer control(int opcode, byte @Nullable [] payload) {
        ByteBuffer out = buffers.framed.clear();
        if (payload != null && !closeSent) {
            WebSocket.putHeader(out, opcode, payload.length, false);
            out.put(payload);
        }
        return out.flip();
    }
}
