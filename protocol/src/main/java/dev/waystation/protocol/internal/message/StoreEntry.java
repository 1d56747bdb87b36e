package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * What a key of a shared map holds.
 *
 * @param version rises with every write to the session's store; {@link #ABSENT} if the key has been removed
 * @param owner the only member who may write it, or {@link #NO_OWNER}
 * @param outlastsOwner whether it comes free when its owner leaves, and is not removed
 */
public record StoreEntry(StoreKey key, long version, int owner, boolean outlastsOwner, SecretBytes value) {
    public static final long ABSENT = 0;
    public static final int NO_OWNER = 0;

    public static StoreEntry removed(StoreKey key) {
        return new StoreEntry(key, ABSENT, NO_OWNER, false, SecretBytes.EMPTY);
    }

    public boolean isRemoved() {
        return version == ABSENT;
    }

    public int wireSize() {
        return key.wireSize() + Long.BYTES + Integer.BYTES + 1 + Integer.BYTES + value.size();
    }

    public static StoreEntry read(PayloadReader in) throws PayloadException {
        return new StoreEntry(StoreKey.read(in), in.u64(), in.u32(), in.bool(), readValue(in));
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return key.writeTo(out).u64(version).u32(owner).bool(outlastsOwner).sizedBytes(value.bytes());
    }

    static SecretBytes readValue(PayloadReader in) throws PayloadException {
        return SecretBytes.of(in.sizedBytes(Protocol.MAX_TRANSACTION_BYTES));
    }
}
