package dev.waystation.router.fleet.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.core.internal.port.Directory.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * This router's sessions as the directory should have them, and which of them it does not have yet. However often a session
 * changes, it waits once. Safe on any thread; the lock is never held over I/O.
 */
final class DirtySessions {
    /** With more removals than this waiting, they are forgotten, and found again by comparing with the database. */
    static final int MAX_REMOVALS = 10_000;

    /** A session, and the monotonic time at which it began, unless that was before this process. */
    record Tracked(Entry entry, OptionalLong since) {}

    record Batch(List<Tracked> changed, List<Integer> removed) {}

    @GuardedBy("this")
    private final Map<Integer, Tracked> sessions = new LinkedHashMap<>();

    @GuardedBy("this")
    private final Set<Integer> waiting = new LinkedHashSet<>();

    @GuardedBy("this")
    private boolean overflowed;

    /** Returns whether that changed anything. */
    synchronized boolean put(Entry entry, OptionalLong since) {
        Tracked before = sessions.get(entry.session());
        if (before != null && before.entry.equals(entry)) {
            return false;
        }
        sessions.put(entry.session(), new Tracked(entry, before == null ? since : before.since));
        waiting.add(entry.session());
        return true;
    }

    synchronized void remove(int session) {
        sessions.remove(session);
        if (waiting.size() < sessions.size() + MAX_REMOVALS) {
            waiting.add(session);
        } else {
            waiting.remove(session);
            overflowed = true;
        }
    }

    /** The sessions that can move. */
    synchronized List<Entry> fenced() {
        return sessions.values().stream()
                .map(Tracked::entry)
                .filter(entry -> entry.fence() != null)
                .toList();
    }

    /** Leaves an entry unwritten, unless it has changed since, or does later. */
    synchronized void withhold(Entry entry) {
        Tracked tracked = sessions.get(entry.session());
        if (tracked != null && tracked.entry.equals(entry)) {
            waiting.remove(entry.session());
        }
    }

    /** Whether a removal was forgotten, so that only {@link #markAllDirty} puts the directory right. */
    synchronized boolean hasOverflowed() {
        return overflowed;
    }

    /** Has every session written again, and those of the stored ones removed that are gone. */
    synchronized void markAllDirty(Collection<Integer> stored) {
        waiting.clear();
        waiting.addAll(sessions.keySet());
        waiting.addAll(stored);
        overflowed = false;
    }

    synchronized int waiting() {
        return waiting.size();
    }

    /** Those that have waited longest. If they cannot be written, start over. */
    synchronized Batch take(int limit) {
        Batch batch = new Batch(new ArrayList<>(), new ArrayList<>());
        Iterator<Integer> ids = waiting.iterator();
        for (int taken = 0; taken < limit && ids.hasNext(); taken++) {
            Integer id = ids.next();
            ids.remove();
            Tracked tracked = sessions.get(id);
            if (tracked == null) {
                batch.removed.add(id);
            } else {
                batch.changed.add(tracked);
            }
        }
        return batch;
    }
}
