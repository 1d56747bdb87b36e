package dev.waystation.relay.hub;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The sum of a ledger's entries. */
final class LedgerState {
    final NavigableMap<Long, DockSnapshot> docks = new TreeMap<>();
    final NavigableMap<String, Account> accounts = new TreeMap<>();
    long revision;
    long lastDockId;

    @Nullable
    Instant frontier;

    void apply(Entry entry) {
        revision = entry.revision();
        lastDockId = entry.lastDockId();
        frontier = entry.frontier();
        entry.docks().forEach(dock -> docks.put(dock.record().id(), dock));
        entry.deletedDocks().forEach(docks::remove);
        entry.accounts().forEach(account -> accounts.put(account.owner(), account));
    }

    Entry asEntry() {
        return new Entry(
                revision, lastDockId, frontier, List.copyOf(docks.values()), List.of(), List.copyOf(accounts.values()));
    }
}
