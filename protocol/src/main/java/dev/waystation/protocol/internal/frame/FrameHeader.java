package dev.waystation.protocol.internal.frame;

import static dev.waystation.protocol.internal.wire.LittleEndian.putU16;
import static dev.waystation.protocol.internal.wire.LittleEndian.putU32;
import static dev.waystation.protocol.internal.wire.LittleEndian.u16;
import static dev.waystation.protocol.internal.wire.LittleEndian.u32;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.wire.FramingException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A reusable window on the fixed bytes of a frame, which it reads and writes in place. */
public final class FrameHeader {
    /** The size of the length field, which is enough to know how long the frame is. */
    public static final int LENGTH_BYTES = 4;

    /** The size of the fields up to the end of the magic. */
    public static final int SIGNATURE_BYTES = 10;

    public static final int BYTES = 38;
    public static final int VERSION = 2;

    public static final int FLAG_INCLUDE_SENDER = 0x1;
    /** In SEND_TO_LIST: the message is for all members who are not on the list. */
    public static final int FLAG_ALL_BUT_LIST = 0x1;

    public static final int FLAG_SESSION_CLOSED = 0x2;
    public static final int FLAG_SESSION_OPEN = 0x4;

    private static final int MIN_LENGTH = BYTES - LENGTH_BYTES;
    private static final int MAX_LENGTH = maxFrameSize(Protocol.MAX_PAYLOAD_BYTES) - LENGTH_BYTES;
    private static final int MAGIC = 0x5452324F;
    private static final int PACKET_LZ4 = 1;

    private static final int PACKET_FLAGS_AT = 4;
    private static final int MAGIC_AT = 6;
    private static final int VERSION_AT = 10;
    private static final int KIND_AT = 12;
    private static final int FLAGS_AT = 14;
    private static final int SESSION_AT = 18;
    private static final int SENDER_AT = 22;
    private static final int TARGET_AT = 26;
    private static final int REQUEST_AT = 30;
    private static final int PAYLOAD_SIZE_AT = 34;

    private byte[] bytes = {};
    private int at;

    /** The size of the largest frame that can carry a payload of this size. */
    public static int maxFrameSize(int payloadSize) {
        return BYTES + Lz4Block.maxSize(payloadSize);
    }

    /** Whether a whole frame, header included, can have this size. */
    public static boolean isFrameSize(int size) {
        return size >= BYTES && size <= LENGTH_BYTES + MAX_LENGTH;
    }

    /** Readdresses every frame that starts in this stretch of a little-endian buffer. The last may lack its body. */
    public static void setTargets(ByteBuffer frames, int from, int count, int target) {
        for (int at = from; at < from + count; at += LENGTH_BYTES + frames.getInt(at)) {
            frames.putInt(at + TARGET_AT, target);
        }
    }

    public FrameHeader wrap(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
        return this;
    }

    /** The array that this header lies in. */
    public byte[] array() {
        return bytes;
    }

    /** Where in {@link #array} this header starts. */
    public int offset() {
        return at;
    }

    /** Checks the length field, which needs only {@link #LENGTH_BYTES}, and returns the size of the whole frame. */
    public int checkSize() throws FramingException {
        int length = u32(bytes, at);
        if (!isFrameSize(LENGTH_BYTES + length)) {
            throw new FramingException("frame length " + Integer.toUnsignedString(length) + " is not in " + MIN_LENGTH
                    + ".." + MAX_LENGTH);
        }
        return LENGTH_BYTES + length;
    }

    /** Checks the fields after the length, and returns the frame's kind. */
    public FrameType checkFields() throws FramingException {
        if (!hasMagic()) {
            throw new FramingException("the frame does not start with O2RT");
        }
        int version = u16(bytes, at + VERSION_AT);
        if (version != VERSION) {
            throw new FramingException("frame version " + version + " is not " + VERSION);
        }
        int packetFlags = u16(bytes, at + PACKET_FLAGS_AT);
        if (packetFlags > PACKET_LZ4) {
            throw new FramingException("unknown packet flags 0x" + Integer.toHexString(packetFlags));
        }
        int size = payloadSize();
        if (size < 0 || size > Protocol.MAX_PAYLOAD_BYTES) {
            throw new FramingException(
                    "payload size " + Integer.toUnsignedString(size) + " is over " + Protocol.MAX_PAYLOAD_BYTES);
        }
        boolean plausible = packetFlags == PACKET_LZ4 ? Lz4Block.canHold(bodySize(), size) : bodySize() == size;
        if (!plausible) {
            throw new FramingException("a body of " + bodySize() + " bytes cannot hold a payload of " + size);
        }
        return FrameType.of(u16(bytes, at + KIND_AT));
    }

    /** Whether the frame claims to be of this kind, which {@link #checkFields} has yet to bear out. */
    public boolean is(FrameType kind) {
        return u16(bytes, at + KIND_AT) == kind.code();
    }

    public boolean hasMagic() {
        return u32(bytes, at + MAGIC_AT) == MAGIC;
    }

    /** The size of the whole frame, this header included. */
    public int frameSize() {
        return LENGTH_BYTES + u32(bytes, at);
    }

    public int bodySize() {
        return frameSize() - BYTES;
    }

    public boolean isCompressed() {
        return bytes[at + PACKET_FLAGS_AT] != 0;
    }

    public int flags() {
        return u32(bytes, at + FLAGS_AT);
    }

    public int session() {
        return u32(bytes, at + SESSION_AT);
    }

    public int sender() {
        return u32(bytes, at + SENDER_AT);
    }

    public int target() {
        return u32(bytes, at + TARGET_AT);
    }

    public int request() {
        return u32(bytes, at + REQUEST_AT);
    }

    /** The size of the payload after decompression. */
    public int payloadSize() {
        return u32(bytes, at + PAYLOAD_SIZE_AT);
    }

    /** Writes the header of a plain frame whose flags, ids and request are all 0. */
    public FrameHeader init(FrameType kind, int payloadSize) {
        Arrays.fill(bytes, at + FLAGS_AT, at + PAYLOAD_SIZE_AT, (byte) 0);
        putU32(bytes, at + MAGIC_AT, MAGIC);
        putU16(bytes, at + VERSION_AT, VERSION);
        putU32(bytes, at + PAYLOAD_SIZE_AT, payloadSize);
        return kind(kind).plainBody();
    }

    /** Says that the body is the payload itself. */
    public FrameHeader plainBody() {
        return body(0, payloadSize());
    }

    /** Says that the body is an LZ4 block of this size. */
    public FrameHeader compressedBody(int blockSize) {
        return body(PACKET_LZ4, blockSize);
    }

    public FrameHeader kind(FrameType kind) {
        putU16(bytes, at + KIND_AT, kind.code());
        return this;
    }

    public FrameHeader flags(int flags) {
        return put(FLAGS_AT, flags);
    }

    public FrameHeader session(int session) {
        return put(SESSION_AT, session);
    }

    public FrameHeader sender(int sender) {
        return put(SENDER_AT, sender);
    }

    public FrameHeader target(int target) {
        return put(TARGET_AT, target);
    }

    public FrameHeader request(int request) {
        return put(REQUEST_AT, request);
    }

    private FrameHeader body(int packetFlags, int size) {
        putU16(bytes, at + PACKET_FLAGS_AT, packetFlags);
        return put(0, MIN_LENGTH + size);
    }

    private FrameHeader put(int field, int value) {
        putU32(bytes, at + field, value);
        return this;
    }
}
