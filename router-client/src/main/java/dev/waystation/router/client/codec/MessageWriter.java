package dev.waystation.router.client.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.wire.Unicode;
import java.util.Arrays;

/** A buffer that grows as values are written, in the form that a {@link MessageReader} reads. Not thread-safe. */
public final class MessageWriter {
    private static final int FIRST_BYTES = 64;

    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;

    /** Makes an empty one. */
    public MessageWriter() {}

    @CanIgnoreReturnValue
    public MessageWriter writeBoolean(boolean value) {
        return writeByte(value ? 1 : 0);
    }

    /** The low 8 bits. */
    @CanIgnoreReturnValue
    public MessageWriter writeByte(int value) {
        return fixed(value, Byte.BYTES);
    }

    /** The low 16 bits. */
    @CanIgnoreReturnValue
    public MessageWriter writeShort(int value) {
        return fixed(value, Short.BYTES);
    }

    /** One byte from -64 to 63, and at most five. */
    @CanIgnoreReturnValue
    public MessageWriter writeInt(int value) {
        return writeLong(value);
    }

    /** One byte from -64 to 63, and at most ten. */
    @CanIgnoreReturnValue
    public MessageWriter writeLong(long value) {
        return varint(value << 1 ^ value >> 63);
    }

    @CanIgnoreReturnValue
    public MessageWriter writeFloat(float value) {
        return fixed(Float.floatToRawIntBits(value), Float.BYTES);
    }

    @CanIgnoreReturnValue
    public MessageWriter writeDouble(double value) {
        return fixed(Double.doubleToRawLongBits(value), Double.BYTES);
    }

    /** A number that is not negative, such as how many things follow: one byte up to 127. */
    @CanIgnoreReturnValue
    public MessageWriter writeCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("a count cannot be " + count);
        }
        return varint(count);
    }

    /** As UTF-8, in which half a surrogate pair becomes a question mark. */
    @CanIgnoreReturnValue
    public MessageWriter writeString(String value) {
        return writeBytes(Unicode.toUtf8(value));
    }

    /** Their count, and then the bytes. */
    @CanIgnoreReturnValue
    public MessageWriter writeBytes(byte[] value) {
        return writeCount(value.length).writeRaw(value, 0, value.length);
    }

    /** Bytes with no count before them. */
    @CanIgnoreReturnValue
    public MessageWriter writeRaw(byte[] value, int from, int count) {
        reserve(count);
        System.arraycopy(value, from, bytes, size, count);
        size += count;
        return this;
    }

    /** The buffer itself, whose first {@link #size} bytes have been written. A later write may replace it. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Forgets what was written, and keeps the buffer. */
    public void clear() {
        size = 0;
    }

    private MessageWriter fixed(long value, int count) {
        reserve(count);
        for (int shift = Byte.SIZE * (count - 1); shift >= 0; shift -= Byte.SIZE) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    private MessageWriter varint(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            writeByte((int) rest | 0x80);
        }
        return writeByte((int) rest);
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
        }
    }
}
