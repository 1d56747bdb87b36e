package dev.waystation.router.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.router.client.internal.session.StoreReplica;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A map that all members of a session share, and that the router keeps. Reading is local and never waits. A write takes
 * its place in the session's common order, and shows here, to its writer too, only when that event is polled. Safe from any
 * thread.
 *
 * <pre>{@code
 * SharedMap<String> pickups = session.map("pickups", Codec.text());
 * pickups.putIfAbsent("gem 7", session.self().name()); // Of all who try, one succeeds.
 * }</pre>
 *
 * <p>Each write gives a request whose result says whether its condition held. It fails as {@link Reason.Kind#STORE_FULL} at
 * a bound of the router's, as {@link Reason.Kind#NOT_ALLOWED} for a spectator or another member's entry, and as {@link
 * Reason.Kind#QUEUE_FULL} while too much waits to be sent. A key over {@value Protocol#MAX_KEY_BYTES} bytes throws {@link
 * IllegalArgumentException}.
 *
 * @param <V> the type of the values. They are decoded at each read, and one that the codec cannot read counts as absent
 */
public final class SharedMap<V> {
    /**
     * What a key holds.
     *
     * @param version differs after every write, and is never 0
     * @param owner the only member who may write it
     */
    public record Entry<V>(V value, long version, Optional<Member> owner) {}

    /** What becomes of an entry when the member who owns it leaves. */
    public enum WhenOwnerLeaves {
        REMOVE,
        /** It keeps its value, and anyone may write it. */
        FREE
    }

    /** Hears of changes inside {@code poll}. All of a transaction's changes show before the first is told. */
    @FunctionalInterface
    public interface Listener<V> {
        /** The value is empty if the key was removed. {@code by} is its writer, or the owner who is leaving. */
        void onChange(String key, Optional<V> value, Member by);
    }

    final StoreReplica store;
    final Codec<V> codec;

    private final WireString name;
    private final Session<?> session;

    SharedMap(Session<?> session, StoreReplica store, String name, Codec<V> codec) {
        this.session = session;
        this.store = store;
        this.name = WireString.of("map's name", name, Protocol.MAX_NAME_BYTES);
        this.codec = codec;
    }

    public Optional<V> get(String key) {
        return store.find(keyOf(key)).flatMap(this::decode);
    }

    /** The value with its version and its owner. */
    public Optional<Entry<V>> entry(String key) {
        return store.find(keyOf(key))
                .flatMap(stored -> decode(stored)
                        .map(value -> new Entry<>(value, stored.version(), session.member(stored.owner()))));
    }

    /** An unmodifiable copy, in the order of the keys. */
    public Map<String, V> snapshot() {
        Map<String, V> copy = new LinkedHashMap<>();
        for (StoreEntry stored : store.entriesOf(name)) {
            decode(stored).ifPresent(value -> copy.put(stored.key().key().text(), value));
        }
        return Collections.unmodifiableMap(copy);
    }

    /** An entry that this player owns stays its own. */
    @CanIgnoreReturnValue
    public Request<Boolean> put(String key, V value) {
        return session.transaction().put(this, key, value).commit();
    }

    @CanIgnoreReturnValue
    public Request<Boolean> remove(String key) {
        return session.transaction().remove(this, key).commit();
    }

    /** Puts the value unless the key has one by then. */
    @CanIgnoreReturnValue
    public Request<Boolean> putIfAbsent(String key, V value) {
        return compareAndSet(key, StoreEntry.ABSENT, value);
    }

    /** Puts the value if the key still has this {@linkplain Entry#version version} by then. */
    @CanIgnoreReturnValue
    public Request<Boolean> compareAndSet(String key, long version, V value) {
        return session.transaction()
                .expect(this, key, version)
                .put(this, key, value)
                .commit();
    }

    /** Puts the value, and makes the entry this player's own. That fails while it is another's. */
    @CanIgnoreReturnValue
    public Request<Boolean> putOwned(String key, V value, WhenOwnerLeaves fate) {
        return session.transaction().putOwned(this, key, value, fate).commit();
    }

    /** Sets who hears of the changes to the map of this name, in place of any earlier listener. */
    public void onChange(Listener<V> listener) {
        store.watch(name, (stored, by) -> {
            Optional<V> value = stored.isRemoved() ? Optional.empty() : decode(stored);
            listener.onChange(stored.key().key().text(), value, by);
        });
    }

    StoreKey keyOf(String key) {
        return new StoreKey(name, WireString.of("key", key, Protocol.MAX_KEY_BYTES));
    }

    private Optional<V> decode(StoreEntry stored) {
        try {
            return Optional.ofNullable(codec.decode(stored.value().bytes()));
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty(); // Another player chose these bytes, and must not be able to break a read.
        }
    }
}
