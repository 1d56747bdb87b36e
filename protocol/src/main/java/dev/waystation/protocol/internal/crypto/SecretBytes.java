package dev.waystation.protocol.internal.crypto;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that may be a secret: they are compared in constant time, and never shown. Immutable. */
public final class SecretBytes {
    public static final SecretBytes EMPTY = new SecretBytes(new byte[0]);

    private final byte[] bytes;

    private SecretBytes(byte[] bytes) {
        this.bytes = bytes;
    }

    public static SecretBytes of(byte[] bytes) {
        return new SecretBytes(bytes.clone());
    }

    /** The SHA-256 of the parts, one after another. */
    public static SecretBytes digestOf(SecretBytes... parts) {
        return new SecretBytes(
                Sha256.of(Arrays.stream(parts).map(part -> part.bytes).toArray(byte[][]::new)));
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public int size() {
        return bytes.length;
    }

    public boolean isEmpty() {
        return bytes.length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SecretBytes that && Sha256.isEqual(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "(hidden)";
    }
}
