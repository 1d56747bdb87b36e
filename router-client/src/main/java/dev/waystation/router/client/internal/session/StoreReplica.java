package dev.waystation.router.client.internal.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.link.DeferredRequests;
import dev.waystation.router.client.internal.link.PendingRequests;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** This member's copy of its session's shared maps, as of the last event that the game polled, and its writes to them. */
public final class StoreReplica {
    /** Hears of one map's changes. */
    public interface Watcher {
        void onChange(StoreEntry entry, Member by);
    }

    private static final int ENTRY_BYTES = 224;

    private final DeferredRequests requests;
    private final EventQueue<?> events;
    private final MessageSender<?> sender;
    private final long maxLoadedBytes;
    private long loadedBytes;

    @GuardedBy("this")
    private final NavigableMap<StoreKey, StoreEntry> entries = new TreeMap<>();

    @GuardedBy("this")
    private final Map<WireString, Watcher> watchers = new HashMap<>();

    StoreReplica(DeferredRequests requests, EventQueue<?> events, MessageSender<?> sender, long maxLoadedBytes) {
        this.requests = requests;
        this.events = events;
        this.sender = sender;
        this.maxLoadedBytes = maxLoadedBytes;
    }

    public synchronized Optional<StoreEntry> find(StoreKey key) {
        return Optional.ofNullable(entries.get(key));
    }

    public synchronized List<StoreEntry> entriesOf(WireString map) {
        List<StoreEntry> found = new ArrayList<>();
        for (StoreEntry entry :
                entries.tailMap(new StoreKey(map, WireString.cut("", 0))).values()) {
            if (!entry.key().map().equals(map)) {
                break;
            }
            found.add(entry);
        }
        return found;
    }

    public synchronized void watch(WireString map, Watcher watcher) {
        watchers.put(map, watcher);
    }

    public Request<Boolean> commit(StateRequest.Transact transaction) {
        int known = sender.maxMessageBytes();
        int most = Math.min(Protocol.MAX_TRANSACTION_BYTES, known == 0 ? Integer.MAX_VALUE : known);
        if (transaction.wireSize() > most) {
            int size = (int) Math.min(Integer.MAX_VALUE, transaction.wireSize());
            throw ApiAccess.get().tooLarge(size, "a write to the shared maps can take at most " + most);
        }
        return requests.write(
                new Promise<>("write to the shared maps", events),
                sender.hasRoom(),
                router -> router.requireSharedState("shared maps", transaction),
                answer -> PendingRequests.expect(StateMessage.Outcome.class, answer)
                        .committed());
    }

    /** Takes a part of the store that a joiner is sent. */
    void load(List<StoreEntry> part) throws PayloadException {
        loadedBytes += bytesOf(part);
        if (loadedBytes > maxLoadedBytes) {
            throw new PayloadException("the session's shared maps take more than a quarter of this game's heap");
        }
        apply(part);
    }

    /** Has the changes show when the game polls them. */
    void post(List<StoreEntry> changes, Member by) {
        events.post(bytesOf(changes), listener -> {
            apply(changes);
            for (StoreEntry entry : changes) {
                watcherOf(entry).ifPresent(watcher -> watcher.onChange(entry, by));
            }
        });
    }

    private synchronized void apply(List<StoreEntry> changes) {
        for (StoreEntry entry : changes) {
            if (entry.isRemoved()) {
                entries.remove(entry.key());
            } else {
                entries.put(entry.key(), entry);
            }
        }
    }

    private synchronized Optional<Watcher> watcherOf(StoreEntry entry) {
        return Optional.ofNullable(watchers.get(entry.key().map()));
    }

    private static int bytesOf(List<StoreEntry> entries) {
        return entries.stream()
                .mapToInt(entry -> ENTRY_BYTES + entry.wireSize())
                .sum();
    }
}
