package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.StateRequest.Write.Action;
import dev.waystation.router.client.internal.session.StoreReplica;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes to a session's {@linkplain SharedMap shared maps} that take effect together and in their order, or not at all. It
 * can have 4,096 conditions and as many writes. Not thread-safe.
 *
 * <pre>{@code
 * session.transaction().expect(floor, "sword", seen.version()).remove(floor, "sword").put(bags, "ada", sword).commit();
 * }</pre>
 */
public final class Transaction {
    private final StoreReplica store;
    private final List<StateRequest.Condition> conditions = new ArrayList<>();
    private final List<StateRequest.Write> writes = new ArrayList<>();

    Transaction(StoreReplica store) {
        this.store = store;
    }

    /** Requires that the key has this {@linkplain SharedMap.Entry#version version}, or with 0 that it is absent. */
    @CanIgnoreReturnValue
    public Transaction expect(SharedMap<?> map, String key, long version) {
        return add(conditions, map, new StateRequest.Condition(map.keyOf(key), version));
    }

    @CanIgnoreReturnValue
    public <V> Transaction put(SharedMap<V> map, String key, V value) {
        return write(map, key, Action.PUT, map.codec.encode(value));
    }

    /** As {@link SharedMap#putOwned}. */
    @CanIgnoreReturnValue
    public <V> Transaction putOwned(SharedMap<V> map, String key, V value, SharedMap.WhenOwnerLeaves fate) {
        return write(
                map,
                key,
                fate == SharedMap.WhenOwnerLeaves.REMOVE ? Action.OWN : Action.BORROW,
                map.codec.encode(value));
    }

    @CanIgnoreReturnValue
    public Transaction remove(SharedMap<?> map, String key) {
        return write(map, key, Action.REMOVE, new byte[0]);
    }

    /**
     * Sends it. The result says whether its conditions held, and it fails as a map's own writes do.
     *
     * @throws MessageTooLargeException if it takes over 1 MiB, or over {@link
     *     Session#maxMessageBytes}
     */
    @CanIgnoreReturnValue
    public Request<Boolean> commit() {
        return store.commit(new StateRequest.Transact(conditions, writes));
    }

    private Transaction write(SharedMap<?> map, String key, Action action, byte[] value) {
        return add(writes, map, new StateRequest.Write(map.keyOf(key), action, SecretBytes.of(value)));
    }

    private <T> Transaction add(List<T> steps, SharedMap<?> map, T step) {
        if (!map.store.equals(store)) {
            throw new IllegalArgumentException("that map belongs to another session");
        }
        if (steps.size() == StateRequest.Transact.MAX_STEPS) {
            throw new IllegalArgumentException(
                    "a transaction can have " + steps.size() + " writes, and as many conditions");
        }
        steps.add(step);
        return this;
    }
}
