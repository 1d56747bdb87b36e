package dev.waystation.router.core.internal.store;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.limit.AddressBlock;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** All the shared maps of one session. It never looks into a value. */
public final class Store {
    /** A write that would pass a bound. */
    public static final class FullException extends Exception {
        FullException(String problem) {
            super(problem, null, false, false);
        }
    }

    /** A write to an entry that another member owns. */
    public static final class OwnedException extends Exception {
        OwnedException(StoreEntry entry) {
            super("member " + entry.owner() + " owns " + entry.key(), null, false, false);
        }
    }

    /** What an entry's objects take on the heap, besides the bytes of its key and value. */
    private static final int ENTRY_BYTES = 224;

    /** A tree, since players choose the keys and could make them collide in a hash table. */
    private final NavigableMap<StoreKey, StoreEntry> entries = new TreeMap<>();

    private final StoreQuota quota;
    private @Nullable AddressBlock creator;
    private long lastVersion;
    private long valueBytes;
    private long heldBytes;
    private int ownedEntries;

    public Store(StoreQuota quota, @Nullable AddressBlock creator) {
        this.quota = quota;
        this.creator = creator;
    }

    public Collection<StoreEntry> entries() {
        return Collections.unmodifiableCollection(entries.values());
    }

    public long valueBytes() {
        return valueBytes;
    }

    public long heldBytes() {
        return heldBytes;
    }

    public boolean meets(List<StateRequest.Condition> conditions) {
        return conditions.stream().allMatch(condition -> find(condition.key()).version() == condition.version());
    }

    /** Makes all the writes or none, and returns the entries that have changed. */
    public List<StoreEntry> write(int writer, List<StateRequest.Write> writes) throws FullException, OwnedException {
        Map<StoreKey, StoreEntry> staged = new LinkedHashMap<>();
        for (StateRequest.Write write : writes) {
            StoreEntry old = staged.getOrDefault(write.key(), find(write.key()));
            if (old.owner() != StoreEntry.NO_OWNER && old.owner() != writer) {
                throw new OwnedException(old);
            }
            staged.put(write.key(), apply(write, old, writer, lastVersion + 1));
        }
        List<StoreEntry> changes = staged.values().stream()
                .filter(entry -> !entry.isRemoved() || entries.containsKey(entry.key()))
                .toList();
        requireRoom(changes);
        lastVersion++;
        changes.forEach(this::put);
        return changes;
    }

    /** Removes or frees what a member owns, and returns those entries. */
    public List<StoreEntry> disown(int member) {
        if (ownedEntries == 0) {
            return List.of();
        }
        long version = ++lastVersion;
        List<StoreEntry> changes = entries.values().stream()
                .filter(entry -> entry.owner() == member)
                .map(entry -> entry.outlastsOwner()
                        ? new StoreEntry(entry.key(), version, StoreEntry.NO_OWNER, false, entry.value())
                        : StoreEntry.removed(entry.key()))
                .toList();
        changes.forEach(this::put);
        return changes;
    }

    /** Fills an empty store with the entries of another, whose versions have gone up to this one at least. */
    public void adopt(List<StoreEntry> others, long version) throws FullException {
        requireRoom(others);
        others.forEach(this::put);
        lastVersion = others.stream().mapToLong(StoreEntry::version).reduce(version, Math::max);
    }

    public void clear() {
        quota.charge(creator, -heldBytes);
        entries.clear();
        heldBytes = 0;
        valueBytes = 0;
        ownedEntries = 0;
    }

    /** Writes what the store has besides its entries. */
    public void saveHead(PayloadWriter out) {
        out.u64(lastVersion).bool(creator != null).u64(creator == null ? 0 : creator.prefix());
    }

    public void restoreHead(PayloadReader in) throws PayloadException {
        clear();
        lastVersion = in.u64();
        boolean hasCreator = in.bool();
        long prefix = in.u64();
        creator = hasCreator ? new AddressBlock(prefix) : null;
    }

    /** Limits that have been lowered since the entry was saved lose nothing. */
    public void restore(StoreEntry entry) throws PayloadException {
        if (entry.version() <= StoreEntry.ABSENT || entry.version() > lastVersion) {
            throw new PayloadException("the version of " + entry.key() + " is out of range");
        }
        put(entry);
    }

    private static StoreEntry apply(StateRequest.Write write, StoreEntry old, int writer, long version) {
        return switch (write.action()) {
            case REMOVE -> StoreEntry.removed(old.key());
            case PUT -> new StoreEntry(old.key(), version, old.owner(), old.outlastsOwner(), write.value());
            case OWN -> new StoreEntry(old.key(), version, writer, false, write.value());
            case BORROW -> new StoreEntry(old.key(), version, writer, true, write.value());
        };
    }

    /** Only growth is refused, so that a store over a lowered limit can still shrink. */
    private void requireRoom(List<StoreEntry> changes) throws FullException {
        requireAtMost(
                Limit.STORE_ENTRIES, entries.size(), growth(changes, entry -> entry.isRemoved() ? 0 : 1), " entries");
        requireAtMost(
                Limit.STORE_BYTES,
                valueBytes,
                growth(changes, entry -> entry.value().size()),
                " of values");
        long growth = growth(changes, Store::cost);
        if (growth > 0) {
            quota.require(creator, growth);
        }
    }

    private void requireAtMost(Limit limit, long used, long growth, String ofWhat) throws FullException {
        long most = quota.limits.get(limit);
        if (growth > 0 && used + growth > most) {
            throw new FullException("a session's shared maps can hold " + limit.format(most) + ofWhat);
        }
    }

    private long growth(List<StoreEntry> changes, ToLongFunction<StoreEntry> measure) {
        return changes.stream()
                .mapToLong(entry -> measure.applyAsLong(entry) - measure.applyAsLong(find(entry.key())))
                .sum();
    }

    private void put(StoreEntry entry) {
        StoreEntry old = find(entry.key());
        if (entry.isRemoved()) {
            entries.remove(entry.key());
        } else {
            entries.put(entry.key(), entry);
        }
        valueBytes += entry.value().size() - old.value().size();
        ownedEntries += Integer.signum(entry.owner()) - Integer.signum(old.owner());
        heldBytes += cost(entry) - cost(old);
        quota.charge(creator, cost(entry) - cost(old));
    }

    private StoreEntry find(StoreKey key) {
        StoreEntry entry = entries.get(key);
        return entry == null ? StoreEntry.removed(key) : entry;
    }

    private static long cost(StoreEntry entry) {
        return entry.isRemoved() ? 0 : ENTRY_BYTES + entry.wireSize();
    }
}
