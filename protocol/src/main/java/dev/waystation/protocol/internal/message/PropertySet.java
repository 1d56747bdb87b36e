package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.Protocol.MAX_NAME_BYTES;
import static dev.waystation.protocol.Protocol.MAX_PROPERTIES;
import static dev.waystation.protocol.Protocol.MAX_PROPERTY_BYTES;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.LittleEndian;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a session or a member, or changes to them, in which an empty value removes its key. Immutable. A router
 * holds one for every session and member, so it is kept as the wire has it, with the keys in order.
 */
public final class PropertySet {
    public static final PropertySet EMPTY = encode(new TreeMap<>());

    private final byte[] bytes;

    private PropertySet(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Throws {@link IllegalArgumentException} for an empty key, and for more than fits. */
    public static PropertySet of(Map<String, String> properties) {
        SortedMap<WireString, WireString> entries = new TreeMap<>();
        properties.forEach((key, value) -> entries.put(
                WireString.of("property key", key, MAX_NAME_BYTES),
                WireString.of("property value", value, MAX_PROPERTY_BYTES)));
        return encode(entries);
    }

    public static PropertySet read(PayloadReader in) throws PayloadException {
        try {
            return encode(readEntries(in));
        } catch (IllegalArgumentException e) {
            throw new PayloadException(String.valueOf(e.getMessage()));
        }
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.bytes(bytes);
    }

    /** Throws {@link IllegalArgumentException} if the result is more than fits. */
    public PropertySet with(PropertySet changes) {
        if (changes.isEmpty()) {
            return this;
        }
        SortedMap<WireString, WireString> entries = entries();
        entries.putAll(changes.entries());
        entries.values().removeIf(WireString::isEmpty);
        return encode(entries);
    }

    /** Allocates nothing, since a search asks this of many sessions. */
    public boolean containsAll(PropertySet wanted) {
        int next = Integer.BYTES;
        for (int at = Integer.BYTES; at < bytes.length && next < wanted.bytes.length; ) {
            int size = entrySize(at);
            if (size == wanted.entrySize(next) && hasAt(at, wanted.bytes, next, size)) {
                next += size;
            }
            at += size;
        }
        return next == wanted.bytes.length;
    }

    public boolean isEmpty() {
        return bytes.length == Integer.BYTES;
    }

    public int wireSize() {
        return bytes.length;
    }

    /** Unmodifiable, in the order of the keys. */
    public Map<String, String> toMap() {
        if (isEmpty()) {
            return Map.of();
        }
        Map<String, String> map = new LinkedHashMap<>();
        entries().forEach((key, value) -> map.put(key.text(), value.text()));
        return Collections.unmodifiableMap(map);
    }

    private int entrySize(int at) {
        int key = Integer.BYTES + LittleEndian.u32(bytes, at);
        return key + Integer.BYTES + LittleEndian.u32(bytes, at + key);
    }

    private boolean hasAt(int at, byte[] other, int from, int count) {
        for (int i = 0; i < count; i++) {
            if (bytes[at + i] != other[from + i]) {
                return false;
            }
        }
        return true;
    }

    private SortedMap<WireString, WireString> entries() {
        try {
            return readEntries(new PayloadReader(bytes));
        } catch (PayloadException e) {
            throw new IllegalStateException("these properties were checked when they were made", e);
        }
    }

    private static SortedMap<WireString, WireString> readEntries(PayloadReader in) throws PayloadException {
        SortedMap<WireString, WireString> entries = new TreeMap<>();
        for (Map.Entry<WireString, WireString> entry : in.list(MAX_PROPERTIES, PropertySet::readEntry)) {
            if (entries.put(entry.getKey(), entry.getValue()) != null) {
                throw new PayloadException("the property " + entry.getKey() + " is there twice");
            }
        }
        return entries;
    }

    private static Map.Entry<WireString, WireString> readEntry(PayloadReader in) throws PayloadException {
        return Map.entry(in.string(MAX_NAME_BYTES), in.string(MAX_PROPERTY_BYTES));
    }

    private static PropertySet encode(SortedMap<WireString, WireString> entries) {
        if (entries.size() > MAX_PROPERTIES) {
            throw new IllegalArgumentException(
                    "that makes " + entries.size() + " properties; at most " + MAX_PROPERTIES + " fit");
        }
        PayloadWriter out = new PayloadWriter().u32(entries.size());
        int textBytes = 0;
        for (Map.Entry<WireString, WireString> entry : entries.entrySet()) {
            if (entry.getKey().isEmpty()) {
                throw new IllegalArgumentException("a property needs a key");
            }
            out.string(entry.getKey()).string(entry.getValue());
            textBytes += entry.getKey().size() + entry.getValue().size();
        }
        if (textBytes > MAX_PROPERTY_BYTES) {
            throw new IllegalArgumentException("the keys and values of the properties take " + textBytes
                    + " bytes of UTF-8; at most " + MAX_PROPERTY_BYTES + " fit");
        }
        return new PropertySet(out.toBytes());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PropertySet that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return entries().toString();
    }
}
