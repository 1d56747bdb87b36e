package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.internal.wire.LittleEndian;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the fields of a structured payload, checking every count before it is believed. */
public final class PayloadReader {
    /** Reads one element of a list. */
    public interface Field<T> {
        T read(PayloadReader in) throws PayloadException;
    }

    /** No true count gets this far, and one that starts here cannot overflow. */
    public static final long MAX_COUNT = 1L << 60;

    private final byte[] bytes;
    private final int end;
    private int at;
    private long elementsLeft = Long.MAX_VALUE;

    public PayloadReader(byte[] bytes, int from, int count) {
        this.bytes = bytes;
        this.at = from;
        this.end = from + count;
    }

    public PayloadReader(byte[] payload) {
        this(payload, 0, payload.length);
    }

    /** Bounds the elements of all lists together, for a large payload whose objects could take many times its size. */
    public PayloadReader allowing(long elements) {
        elementsLeft = elements;
        return this;
    }

    /** For those that are in no list. */
    public void countElements(int count) throws PayloadException {
        elementsLeft -= count;
        if (elementsLeft < 0) {
            throw new PayloadException("there is no memory for that many entries");
        }
    }

    public long elementsLeft() {
        return elementsLeft;
    }

    public int u8() throws PayloadException {
        return bytes[take(1)] & 0xFF;
    }

    public boolean bool() throws PayloadException {
        return bytes[take(1)] != 0;
    }

    public int u16() throws PayloadException {
        return LittleEndian.u16(bytes, take(2));
    }

    public int u32() throws PayloadException {
        return LittleEndian.u32(bytes, take(4));
    }

    public long u64() throws PayloadException {
        return Integer.toUnsignedLong(u32()) | (long) u32() << Integer.SIZE;
    }

    /** Reads a u64 that counts something, and so leaves room to count on. */
    public long count() throws PayloadException {
        long count = u64();
        if (count < 0 || count > MAX_COUNT) {
            throw new PayloadException("a count is out of range");
        }
        return count;
    }

    /** Reads a u8 that is the ordinal of one of these. */
    public <E extends Enum<E>> E oneOf(String what, E[] values) throws PayloadException {
        int ordinal = u8();
        if (ordinal >= values.length) {
            throw new PayloadException("unknown " + what + " " + ordinal);
        }
        return values[ordinal];
    }

    /** Reads a field whose size is fixed. */
    public byte[] bytes(int count) throws PayloadException {
        int from = take(count);
        return Arrays.copyOfRange(bytes, from, from + count);
    }

    /** Reads a u32 size, and that many bytes. */
    public byte[] sizedBytes(int maxBytes) throws PayloadException {
        return bytes(size("field", maxBytes));
    }

    public WireString string(int maxBytes) throws PayloadException {
        int size = size("string", maxBytes);
        return WireString.upToNul(bytes, take(size), size);
    }

    public <T> List<T> list(int maxCount, Field<T> element) throws PayloadException {
        int count = u32();
        if (count < 0 || count > maxCount) {
            throw new PayloadException(
                    "a list of " + Integer.toUnsignedString(count) + " entries is over its limit of " + maxCount);
        }
        countElements(count);
        List<T> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.read(this));
        }
        return elements;
    }

    /** Returns the value that was read, provided that it used up the payload. */
    public <T> T finish(T value) throws PayloadException {
        if (at != end) {
            throw new PayloadException("the payload has " + (end - at) + " bytes too many");
        }
        return value;
    }

    private int size(String what, int maxBytes) throws PayloadException {
        int size = u32();
        if (size < 0 || size > maxBytes) {
            throw new PayloadException(
                    "a " + what + " of " + Integer.toUnsignedString(size) + " bytes is over its limit of " + maxBytes);
        }
        return size;
    }

    private int take(int count) throws PayloadException {
        if (count > end - at) {
            throw new PayloadException("the payload is cut short");
        }
        at += count;
        return at - count;
    }
}
