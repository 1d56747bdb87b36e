package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Changes to several docks and one account, which are written together or not at all. */
final class LedgerRepair {
    /** A save may name a dock's id, so those that the ledger will give next must not be within its reach. */
    private static final long MAX_SAVED_ID = 1L << 40;

    final LedgerState before;
    private final NavigableMap<Long, DockSnapshot> docks;
    private final List<Account> accounts = new ArrayList<>();
    private final List<String> deletedAccounts = new ArrayList<>();
    private final List<Incident> incidents = new ArrayList<>();
    private long lastDockId;

    LedgerRepair(LedgerState before) {
        this.before = before;
        this.docks = new TreeMap<>(before.docks());
        this.lastDockId = before.lastDockId();
    }

    List<DockSnapshot> docksOf(String player) {
        return docks.values().stream()
                .filter(dock -> dock.record().involves(player))
                .toList();
    }

    /** Whether the ledger never gave this id to these two craft, as far as it can tell. */
    boolean neverHad(DockRecord saved) {
        DockSnapshot dock = docks.get(saved.id());
        return dock == null
                ? saved.id() > before.lastDockId()
                : !dock.record().involves(saved.owner().player())
                        || !dock.record().involves(saved.guest().player());
    }

    /** The dock that a save's record means: the one under its id, or one that was put back under a later id. */
    @Nullable
    DockSnapshot find(DockRecord saved) {
        return docks.tailMap(saved.id(), true).values().stream()
                .filter(dock -> DockRecords.sameParties(dock.record(), saved))
                .filter(dock -> dock.record().id() == saved.id()
                        || (neverHad(saved) && dock.record().isIn(DockPhase.ACTIVE)))
                .findFirst()
                .orElse(null);
    }

    /** Puts a save's record in place of the dock that it means. If another dock has taken its id, it gets a new one. */
    void restore(DockRecord saved, Set<Flag> flags, @Nullable Parked parked) {
        DockSnapshot known = find(saved);
        if (known == null
                && (isFull(saved.owner().player()) || isFull(saved.guest().player()))) {
            return;
        }
        boolean free = saved.id() > 0 && saved.id() < MAX_SAVED_ID && !docks.containsKey(saved.id());
        long id = known != null ? known.record().id() : free ? saved.id() : lastDockId + 1;
        lastDockId = Math.max(lastDockId, id);
        put(new DockSnapshot(
                new DockRecord(id, saved.owner(), saved.guest(), saved.stackId(), saved.phase(), saved.epoch()),
                flags,
                parked,
                null,
                null));
    }

    void put(DockSnapshot dock) {
        docks.put(dock.record().id(), dock);
    }

    void delete(DockSnapshot dock) {
        docks.remove(dock.record().id());
    }

    void put(Account account) {
        accounts.add(account);
    }

    void deleteAccount(String player) {
        deletedAccounts.add(player);
    }

    void report(Incident.Cause cause, Account account, List<DockRecord> affected, boolean anyCraft) {
        List<Incident> earlier = incidents.isEmpty() ? before.incidents() : incidents;
        long id = earlier.isEmpty() ? 1 : earlier.get(earlier.size() - 1).id() + 1;
        incidents.add(new Incident(
                id,
                cause,
                account.owner(),
                account.handle(),
                affected.stream().limit(Incident.MAX_DOCKS).toList(),
                anyCraft || affected.size() > Incident.MAX_DOCKS));
    }

    boolean hasReported() {
        return !incidents.isEmpty();
    }

    Entry toEntry(@Nullable Instant frontier) {
        List<DockSnapshot> changed = docks.values().stream()
                .filter(dock -> !dock.equals(before.docks().get(dock.record().id())))
                .toList();
        List<Long> deleted = before.docks().keySet().stream()
                .filter(id -> !docks.containsKey(id))
                .toList();
        if (incidents.isEmpty() && !(changed.isEmpty() && deleted.isEmpty())) {
            throw new IllegalStateException("a dock would be repaired without a word to the host");
        }
        return new Entry(
                before.revision() + 1, lastDockId, frontier, changed, deleted, accounts, deletedAccounts, incidents);
    }

    private boolean isFull(String player) {
        return docksOf(player).size() >= ClaimHandler.MAX_DOCKS_PER_PLAYER;
    }
}
