package dev.waystation.relay.hub;

import static java.util.Collections.emptySortedMap;
import static java.util.Collections.unmodifiableSortedMap;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import java.util.TreeMap;
import java.util.NavigableMap;
import java.util.List;
import java.time.Instant;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.protocol.relay.DockSnapshot;

/** The sum of a ledger's entries. Immutable, so that it can be read while the next entry is being written. */
record LedgerState(
        long revision,
        long lastDockId,
        @Nullable Instant frontier,
        SortedMap<Long, DockSnapshot> docks,
        SortedMap<String, Account> accounts) {
    static final LedgerState EMPTY = new LedgerState(0, 0, null, emptySortedMap(), emptySortedMap());

    LedgerState plus(Entry entry) {
        SortedMap<Long, DockSnapshot> newDocks = new TreeMap<>(docks);
        entry.docks().forEach(dock -> newDocks.put(dock.record().id(), dock));
        entry.deletedDocks().forEach(newDocks::remove);
        SortedMap<String, Account> newAccounts = new TreeMap<>(accounts);
        entry.accounts().forEach(account -> newAccounts.put(account.owner(), account));
        return new LedgerState(
                entry.revision(),
                entry.lastDockId(),
                entry.frontier(),
                unmodifiableSortedMap(newDocks),
                unmodifiableSortedMap(newAccounts));
    }

    Entry asEntry() {
        return new Entry(
                revision, lastDockId, frontier, List.copyOf(docks.values()), List.of(), List.copyOf(accounts.values()));
    }
}
