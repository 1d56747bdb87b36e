package dev.waystation.protocol.internal;

import java.util.ArrayList;
import java.util.List;

/** Reads the fields of a structured payload, checking every count before it is believed. */
public final class PayloadReader {
    interface Field<T> {
        T read(PayloadReader in) throws PayloadException;
    }

    private final byte[] bytes;
    private final int end;
    private int at;

    public PayloadReader(byte[] bytes, int from, int count) {
        this.bytes = bytes;
        this.at = from;
        this.end = from + count;
    }

    public PayloadReader(byte[] payload) {
        this(payload, 0, payload.length);
    }

    boolean bool() throws PayloadException {
        return bytes[take(1)] != 0;
    }

    int u16() throws PayloadException {
        return LittleEndian.u16(bytes, take(2));
    }

    int u32() throws PayloadException {
        return LittleEndian.u32(bytes, take(4));
    }

    WireString string(int maxBytes) throws PayloadException {
        int size = u32();
        if (size < 0 || size > maxBytes) {
            throw new PayloadException(
                    "a string of " + Integer.toUnsignedString(size) + " bytes is over its limit of " + maxBytes);
        }
        return WireString.upToNul(bytes, take(size), size);
    }

    <T> List<T> list(int maxCount, Field<T> element) throws PayloadException {
        int count = u32();
        if (count < 0 || count > maxCount) {
            throw new PayloadException(
                    "a list of " + Integer.toUnsignedString(count) + " entries is over its limit of " + maxCount);
        }
        List<T> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.read(this));
        }
        return elements;
    }

    /** Returns the value that was read, provided that it used up the payload. */
    <T> T finish(T value) throws PayloadException {
        if (at != end) {
            throw new PayloadException("the payload has " + (end - at) + " bytes too many");
        }
        return value;
    }

    private int take(int count) throws PayloadException {
        if (count > end - at) {
            throw new PayloadException("the payload is cut short");
        }
        at += count;
        return at - count;
    }
}
