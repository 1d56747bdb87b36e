package dev.waystation.router.client.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.router.client.internal.text.Utf8;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Reads what a {@link MessageWriter} wrote. Another player chose the bytes, so each method throws an {@link IOException} for
 * any that a writer would not have made, and an {@link EOFException} before it allocates for more than are left. Not
 * thread-safe.
 */
public final class MessageReader {
    private static final byte[] NOTHING = {};

    private byte[] bytes = NOTHING;
    private int at;
    private int end;

    /** Makes one with nothing to read. */
    public MessageReader() {}

    /** Starts on the first {@code size} bytes of this array, which is not copied. */
    @CanIgnoreReturnValue
    public MessageReader wrap(byte[] array, int size) {
        if (size < 0 || size > array.length) {
            throw new IndexOutOfBoundsException("an array of " + array.length + " bytes does not hold " + size);
        }
        bytes = array;
        at = 0;
        end = size;
        return this;
    }

    public int remaining() {
        return end - at;
    }

    public boolean readBoolean() throws IOException {
        byte value = readByte();
        if (value != 0 && value != 1) {
            throw new IOException("a boolean is 0 or 1, not " + value);
        }
        return value == 1;
    }

    public byte readByte() throws IOException {
        return bytes[advance(Byte.BYTES)];
    }

    public short readShort() throws IOException {
        return (short) fixed(Short.BYTES);
    }

    public int readInt() throws IOException {
        long value = readLong();
        if (value != (int) value) {
            throw new IOException(value + " is too large for an int");
        }
        return (int) value;
    }

    public long readLong() throws IOException {
        long zigzag = varint();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    /** The result may be infinite or NaN. */
    public float readFloat() throws IOException {
        return Float.intBitsToFloat((int) fixed(Float.BYTES));
    }

    /** The result may be infinite or NaN. */
    public double readDouble() throws IOException {
        return Double.longBitsToDouble(fixed(Double.BYTES));
    }

    /** A count from 0 to {@code max}. */
    public int readCount(int max) throws IOException {
        long count = varint();
        if (count < 0 || count > max) {
            throw new IOException("a count of " + Long.toUnsignedString(count) + " is over the limit of " + max);
        }
        return (int) count;
    }

    public String readString() throws IOException {
        int count = readCount(Integer.MAX_VALUE);
        return Utf8.decode(bytes, advance(count), count);
    }

    public byte[] readBytes() throws IOException {
        return readRaw(readCount(Integer.MAX_VALUE));
    }

    /** A copy of the next bytes. */
    public byte[] readRaw(int count) throws IOException {
        int from = advance(count);
        return Arrays.copyOfRange(bytes, from, from + count);
    }

    /** The rest, for code that reads a stream. What it takes is taken from this reader. */
    public InputStream asStream() {
        return new InputStream() {
            @Override
            public int read() {
                return at < end ? bytes[at++] & 0xFF : -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                int count = Math.min(length, remaining());
                System.arraycopy(bytes, at, into, offset, count);
                at += count;
                return count == 0 && length > 0 ? -1 : count;
            }

            @Override
            public int available() {
                return remaining();
            }
        };
    }

    /** Returns where the bytes start. */
    private int advance(int count) throws EOFException {
        if (count < 0 || count > remaining()) {
            throw new EOFException(
                    "the message ends too soon: " + count + " more bytes are needed, and " + remaining() + " are left");
        }
        at += count;
        return at - count;
    }

    private long fixed(int count) throws EOFException {
        long value = 0;
        for (int i = advance(count); i < at; i++) {
            value = value << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return value;
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = readByte() & 0xFF;
            if ((shift > 0 && next == 0) || (shift == Long.SIZE - 1 && next > 1)) {
                throw new IOException("a number is padded, or has more than 64 bits");
            }
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }
}
