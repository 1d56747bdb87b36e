package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.wire.Unicode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A string as the wire has it: bytes in no promised encoding, none of them NUL. */
public final class WireString implements Comparable<WireString> {
    private final byte[] bytes;

    private WireString(byte[] bytes) {
        this.bytes = bytes;
    }

    /**
     * Encodes text as UTF-8.
     *
     * @param what names the text in the error, as in "player name"
     * @throws IllegalArgumentException if it is too long, or would not arrive as it is
     */
    public static WireString of(String what, String text, int maxBytes) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("the " + what + " has a NUL character, where the router would cut it");
        }
        WireString string = new WireString(Unicode.toUtf8(text));
        if (!string.text().equals(text)) {
            throw new IllegalArgumentException(
                    "the " + what + " has half of a surrogate pair, which UTF-8 cannot hold");
        }
        string.requireAtMost(what, maxBytes);
        return string;
    }

    /** Encodes as many whole characters as fit. */
    public static WireString cut(String text, int maxBytes) {
        byte[] utf8 = Unicode.toUtf8(text);
        int size = Math.min(utf8.length, maxBytes);
        while (size < utf8.length && (utf8[size] & 0xC0) == 0x80) {
            size--;
        }
        return upToNul(utf8, 0, size);
    }

    /** Copies what precedes the first NUL, which is all that a receiver keeps. */
    public static WireString upToNul(byte[] bytes, int from, int count) {
        int end = from;
        while (end < from + count && bytes[end] != 0) {
            end++;
        }
        return new WireString(Arrays.copyOfRange(bytes, from, end));
    }

    public boolean isEmpty() {
        return bytes.length == 0;
    }

    public int size() {
        return bytes.length;
    }

    /** This string, or the fallback if this one is empty. */
    public WireString or(WireString fallback) {
        return isEmpty() ? fallback : this;
    }

    /** Reads the bytes as UTF-8, with U+FFFD for any that are not. */
    public String text() {
        return Unicode.fromUtf8(bytes);
    }

    public void requireAtMost(String what, int maxBytes) {
        if (bytes.length > maxBytes) {
            throw new IllegalArgumentException(
                    "the " + what + " takes " + bytes.length + " bytes of UTF-8; at most " + maxBytes + " fit");
        }
    }

    void writeTo(PayloadWriter out) {
        out.sizedBytes(bytes);
    }

    /** By unsigned bytes, which for UTF-8 is the order of the code points. */
    @Override
    public int compareTo(WireString other) {
        for (int i = 0; i < Math.min(bytes.length, other.bytes.length); i++) {
            if (bytes[i] != other.bytes[i]) {
                return Byte.toUnsignedInt(bytes[i]) - Byte.toUnsignedInt(other.bytes[i]);
            }
        }
        return bytes.length - other.bytes.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WireString that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Quoted and escaped, so that it is safe in a log. */
    @Override
    public String toString() {
        return Printable.quote(text());
    }
}
