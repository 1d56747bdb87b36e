package dev.waystation.protocol.internal.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** What both ends need of RFC 6455 to write frames. Every buffer is big-endian. */
public final class WebSocket {
    public static final String VERSION = "13";
    public static final int KEY_BYTES = 16;
    public static final int MAX_HEADER_BYTES = 14;
    public static final int MAX_CONTROL_BYTES = 125;

    static final int CONTINUATION = 0x0;
    static final int TEXT = 0x1;
    public static final int BINARY = 0x2;
    public static final int CLOSE = 0x8;
    static final int PING = 0x9;
    public static final int PONG = 0xA;

    static final int FINAL = 0x80;
    static final int MASKED = 0x80;
    static final int LENGTH_IN_16_BITS = 126;
    static final int LENGTH_IN_64_BITS = 127;

    private static final String KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

    /** Why a WebSocket closes. */
    public enum Status {
        NORMAL(1000),
        PROTOCOL_ERROR(1002),
        UNSUPPORTED_DATA(1003);

        private final int code;

        Status(int code) {
            this.code = code;
        }

        /** The payload of a Close frame. */
        public byte[] payload() {
            return ByteBuffer.allocate(Short.BYTES).putShort((short) code).array();
        }
    }

    private WebSocket() {}

    /** The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key. */
    public static String accept(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest((key + KEY_SUFFIX).getBytes(ISO_8859_1));
            return Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    /** Writes the header of a whole message. A client follows it with its mask. */
    public static void putHeader(ByteBuffer out, int opcode, int length, boolean masked) {
        int maskBit = masked ? MASKED : 0;
        out.put((byte) (FINAL | opcode));
        if (length < LENGTH_IN_16_BITS) {
            out.put((byte) (maskBit | length));
        } else if (length <= 0xFFFF) {
            out.put((byte) (maskBit | LENGTH_IN_16_BITS)).putShort((short) length);
        } else {
            out.put((byte) (maskBit | LENGTH_IN_64_BITS)).putLong(length);
        }
    }

    /**
     * Moves bytes, masking or unmasking them. The two buffers may share memory if the target does not lie ahead.
     *
     * @return the mask, turned to where the next byte needs it
     */
    public static int move(ByteBuffer from, ByteBuffer to, int count, int mask) {
        long wide = (long) mask << Integer.SIZE | Integer.toUnsignedLong(mask);
        int turned = mask;
        int left = count;
        for (; left >= Long.BYTES; left -= Long.BYTES) {
            to.putLong(from.getLong() ^ wide);
        }
        for (; left > 0; left--) {
            turned = Integer.rotateLeft(turned, Byte.SIZE);
            to.put((byte) (from.get() ^ turned));
        }
        return turned;
    }
}
