package dev.waystation.relay.internal.ledger;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The docks in which somebody is being kept waiting: by a hand-over that the hub cannot store, or by an owner who does not
 * serve an undock. It is in memory only, since a failing disk is one of the things that it tells of. Safe on any thread.
 */
public final class DockDeadlines {
    /** An undock counts from its first request, so that an owner cannot put it off by refusing. */
    private record Undock(long dockId, long epoch) {
        static Undock of(DockRecord record) {
            return new Undock(record.id(), record.epoch());
        }
    }

    /** The dock of each player's move that could not be stored. */
    @GuardedBy("this")
    private final Map<String, Long> delayed = new HashMap<>();

    @GuardedBy("this")
    private Set<Undock> asked = new HashSet<>();

    @GuardedBy("this")
    private final Map<Undock, Long> askedAtNanos = new HashMap<>();

    @GuardedBy("this")
    private Set<Undock> overdue = new HashSet<>();

    @GuardedBy("this")
    private long changes;

    public synchronized void moveDelayed(String player, long dockId) {
        changes += Objects.equals(delayed.put(player, dockId), dockId) ? 0 : 1;
    }

    synchronized void moveStored(String player) {
        changes += delayed.remove(player) == null ? 0 : 1;
    }

    synchronized void undockAsked(DockRecord record) {
        asked.add(Undock.of(record));
    }

    /** Starts the clock on the undocks that were asked for since the last call, and marks those that have waited too long. */
    public synchronized void expireUndocks(LedgerState ledger, long nowNanos, long limitNanos) {
        Set<Undock> waiting = new HashSet<>();
        Set<Undock> late = new HashSet<>();
        for (DockSnapshot dock : ledger.docks().values()) {
            Undock undock = Undock.of(dock.record());
            if (DockRecords.carriesGuest(dock) && (dock.has(Flag.UNDOCK_ASK) || asked.contains(undock))) {
                waiting.add(undock);
                if (nowNanos - askedAtNanos.computeIfAbsent(undock, unused -> nowNanos) >= limitNanos) {
                    late.add(undock);
                }
            }
        }
        asked = waiting;
        askedAtNanos.keySet().retainAll(waiting);
        changes += overdue.equals(late) ? 0 : 1;
        overdue = late;
    }

    synchronized boolean isOverdue(DockRecord record) {
        return overdue.contains(Undock.of(record));
    }

    synchronized boolean isDelayed(DockRecord record) {
        return Objects.equals(delayed.get(record.owner().player()), record.id())
                || Objects.equals(delayed.get(record.guest().player()), record.id());
    }

    /** Rises whenever an answer of this class changes. */
    public synchronized long changes() {
        return changes;
    }
}
