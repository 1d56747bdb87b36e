package dev.waystation.protocol.internal.websocket;

import dev.waystation.protocol.internal.websocket.WebSocket.Status;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns WebSocket frames back into the byte stream that they carry. It passes payload on as it arrives and keeps only a
 * header or a ping, so a message of any size costs no memory.
 */
public final class WebSocketDecoder {
    /** The stream is over: by a Close frame, or with a problem. The status is the one to answer with. */
    public record End(Status status, @Nullable String problem) {}

    private static final int SHORTEST_HEADER_BYTES = 2;
    private static final int RESERVED_BITS = 0x70;
    private static final int OPCODE_BITS = 0x0F;
    private static final int LENGTH_BITS = 0x7F;

    private final boolean masked;
    private final byte[] header = new byte[WebSocket.MAX_HEADER_BYTES];
    private int headerSize;
    private long payloadLeft;
    private int opcode;
    private int mask;
    private boolean midMessage;
    private @Nullable ByteBuffer control;
    private byte @Nullable [] ping;
    private @Nullable End end;

    private WebSocketDecoder(boolean masked) {
        this.masked = masked;
    }

    public static WebSocketDecoder ofClientFrames() {
        return new WebSocketDecoder(true);
    }

    public static WebSocketDecoder ofServerFrames() {
        return new WebSocketDecoder(false);
    }

    /**
     * Consumes the input, up to the {@link #end}, and puts the payload into the output. That needs no more room than the
     * input has bytes, and may be a duplicate of it.
     */
    public void decode(ByteBuffer in, ByteBuffer out) {
        while (in.hasRemaining() && end == null) {
            if (payloadLeft > 0) {
                int count = (int) Math.min(payloadLeft, in.remaining());
                mask = WebSocket.move(in, control == null ? out : control, count, mask);
                payloadLeft -= count;
            } else {
                header[headerSize++] = in.get();
                if (headerSize < SHORTEST_HEADER_BYTES || headerSize < wholeHeaderSize()) {
                    continue;
                }
                end = startFrame();
            }
            if (payloadLeft == 0 && control != null) {
                finishControlFrame(control.array());
            }
        }
    }

    public boolean hasPing() {
        return ping != null;
    }

    /** The latest ping that has not been taken. RFC 6455 lets one pong answer it and all before it. */
    public byte @Nullable [] takePing() {
        byte[] taken = ping;
        ping = null;
        return taken;
    }

    /** Null while the stream goes on. */
    public @Nullable End end() {
        return end;
    }

    private int wholeHeaderSize() {
        int lengthBytes = switch (header[1] & LENGTH_BITS) {
            case WebSocket.LENGTH_IN_16_BITS -> Short.BYTES;
            case WebSocket.LENGTH_IN_64_BITS -> Long.BYTES;
            default -> 0;
        };
        return SHORTEST_HEADER_BYTES + lengthBytes + ((header[1] & WebSocket.MASKED) == 0 ? 0 : Integer.BYTES);
    }

    private @Nullable End startFrame() {
        int maskAt = masked ? headerSize - Integer.BYTES : headerSize;
        int first = header[0];
        int second = header[1];
        headerSize = 0;
        if ((first & RESERVED_BITS) != 0) {
            return broken("has a reserved bit set");
        }
        if (((second & WebSocket.MASKED) != 0) != masked) {
            return broken(masked ? "from a client is not masked" : "from a server is masked");
        }
        opcode = first & OPCODE_BITS;
        payloadLeft = maskAt == SHORTEST_HEADER_BYTES ? second & LENGTH_BITS : number(SHORTEST_HEADER_BYTES, maskAt);
        mask = masked ? (int) number(maskAt, maskAt + Integer.BYTES) : 0;
        if (payloadLeft < 0) {
            return broken("has a negative length");
        }
        boolean last = (first & WebSocket.FINAL) != 0;
        return switch (opcode) {
            case WebSocket.BINARY, WebSocket.CONTINUATION -> startData(last);
            case WebSocket.CLOSE, WebSocket.PING, WebSocket.PONG -> startControl(last);
            case WebSocket.TEXT -> new End(Status.UNSUPPORTED_DATA, "a WebSocket message is text; send binary ones");
            default -> broken("has the unknown opcode " + opcode);
        };
    }

    /** Read in place, since a buffer around the header would be garbage for every message. */
    private long number(int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            value = value << Byte.SIZE | (header[i] & 0xFF);
        }
        return value;
    }

    private @Nullable End startData(boolean last) {
        if (midMessage != (opcode == WebSocket.CONTINUATION)) {
            return broken(midMessage ? "starts a message inside another" : "continues no message");
        }
        midMessage = !last;
        return null;
    }

    private @Nullable End startControl(boolean last) {
        if (!last || payloadLeft > WebSocket.MAX_CONTROL_BYTES) {
            return broken("is a control frame in pieces, or of over " + WebSocket.MAX_CONTROL_BYTES + " bytes");
        }
        control = ByteBuffer.allocate((int) payloadLeft);
        return null;
    }

    private void finishControlFrame(byte[] payload) {
        control = null;
        if (opcode == WebSocket.PING) {
            ping = payload;
        } else if (opcode == WebSocket.CLOSE) {
            end = new End(Status.NORMAL, null);
        }
    }

    private static End broken(String problem) {
        return new End(Status.PROTOCOL_ERROR, "a WebSocket frame " + problem);
    }
}
