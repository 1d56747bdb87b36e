package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.internal.wire.LittleEndian;
import java.util.Arrays;

/** Writes the fields of a control message or a datagram. */
public final class PayloadWriter {
    private byte[] bytes = new byte[128];
    private int size;

    public PayloadWriter u8(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
        return this;
    }

    public PayloadWriter bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    /** Writes a u8, for an enum whose order is part of the protocol. */
    @SuppressWarnings("EnumOrdinal")
    public PayloadWriter oneOf(Enum<?> value) {
        return u8(value.ordinal());
    }

    public PayloadWriter u16(int value) {
        int at = reserve(2);
        LittleEndian.putU16(bytes, at, value);
        return this;
    }

    public PayloadWriter u32(int value) {
        int at = reserve(4);
        LittleEndian.putU32(bytes, at, value);
        return this;
    }

    public PayloadWriter u64(long value) {
        return u32((int) value).u32((int) (value >>> Integer.SIZE));
    }

    public PayloadWriter string(WireString value) {
        value.writeTo(this);
        return this;
    }

    /** Writes a field whose size is fixed. */
    public PayloadWriter bytes(byte[] value) {
        int at = reserve(value.length);
        System.arraycopy(value, 0, bytes, at, value.length);
        return this;
    }

    /** Writes a u32 size, and the bytes. */
    public PayloadWriter sizedBytes(byte[] value) {
        return u32(value.length).bytes(value);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** Puts what was written into a new plain frame, which fills the array of the header that is returned. */
    public FrameHeader toFrame(FrameType kind) {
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
