package dev.waystation.protocol.relay;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that only the game can read. They are copied on the way in and on the way out. */
public final class GameBytes {
    public static final GameBytes EMPTY = new GameBytes(new byte[0]);

    private final byte[] bytes;

    private GameBytes(byte[] bytes) {
        this.bytes = bytes;
    }

    public static GameBytes of(byte[] bytes) {
        return new GameBytes(bytes.clone());
    }

    public byte[] toArray() {
        return bytes.clone();
    }

    public int size() {
        return bytes.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GameBytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return bytes.length + " bytes";
    }
}
