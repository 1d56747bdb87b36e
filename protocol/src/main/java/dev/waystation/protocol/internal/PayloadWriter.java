package dev.waystation.protocol.internal;

import java.util.Arrays;

/** Writes the fields of a control message or a datagram. */
final class PayloadWriter {
    private byte[] bytes = new byte[128];
    private int size;

    PayloadWriter bool(boolean value) {
        int at = reserve(1);
        bytes[at] = (byte) (value ? 1 : 0);
        return this;
    }

    PayloadWriter u16(int value) {
        int at = reserve(2);
        LittleEndian.putU16(bytes, at, value);
        return this;
    }

    PayloadWriter u32(int value) {
        int at = reserve(4);
        LittleEndian.putU32(bytes, at, value);
        return this;
    }

    PayloadWriter string(WireString value) {
        value.writeTo(this);
        return this;
    }

    void bytes(byte[] value) {
        int at = reserve(value.length);
        System.arraycopy(value, 0, bytes, at, value.length);
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** Puts what was written into a new plain frame, which fills the array of the header that is returned. */
    FrameHeader toFrame(Kind kind) {
        byte[] frame = new byte[FrameHeader.BYTES + size];
        System.arraycopy(bytes, 0, frame, FrameHeader.BYTES, size);
        return new FrameHeader().wrap(frame, 0).init(kind, size);
    }

    private int reserve(int count) {
        if (size + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + count));
        }
        size += count;
        return size - count;
    }
}
