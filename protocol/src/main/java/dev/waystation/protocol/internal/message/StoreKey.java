package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A map's name, and a key in it. */
public record StoreKey(WireString map, WireString key) implements Comparable<StoreKey> {
    public static StoreKey read(PayloadReader in) throws PayloadException {
        return new StoreKey(in.string(Protocol.MAX_NAME_BYTES), in.string(Protocol.MAX_KEY_BYTES));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.string(map).string(key);
    }

    public int wireSize() {
        return 2 * Integer.BYTES + map.size() + key.size();
    }

    @Override
    public int compareTo(StoreKey other) {
        int byMap = map.compareTo(other.map);
        return byMap != 0 ? byMap : key.compareTo(other.key);
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return key + " of the map " + map;
    }
}
