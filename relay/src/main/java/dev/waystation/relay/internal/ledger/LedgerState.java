package dev.waystation.relay.internal.ledger;

import static java.util.Collections.emptyNavigableMap;
import static java.util.Collections.unmodifiableNavigableMap;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sum of a ledger's entries. Immutable, so that it can be read while the next entry is being written. */
public record LedgerState(
        long revision,
        long lastDockId,
        @Nullable Instant frontier,
        NavigableMap<Long, DockSnapshot> docks,
        NavigableMap<String, Account> accounts,
        List<Incident> incidents) {
    public static final LedgerState EMPTY =
            new LedgerState(0, 0, null, emptyNavigableMap(), emptyNavigableMap(), List.of());

    public LedgerState plus(Entry entry) {
        NavigableMap<Long, DockSnapshot> newDocks = new TreeMap<>(docks);
        entry.docks().forEach(dock -> newDocks.put(dock.record().id(), dock));
        entry.deletedDocks().forEach(newDocks::remove);
        NavigableMap<String, Account> newAccounts = new TreeMap<>(accounts);
        entry.accounts().forEach(account -> newAccounts.put(account.owner(), account));
        entry.deletedAccounts().forEach(newAccounts::remove);
        List<Incident> all =
                Stream.concat(incidents.stream(), entry.incidents().stream()).toList();
        return new LedgerState(
                entry.revision(),
                entry.lastDockId(),
                entry.frontier(),
                unmodifiableNavigableMap(newDocks),
                unmodifiableNavigableMap(newAccounts),
                all.subList(Math.max(0, all.size() - Incident.KEPT), all.size()));
    }

    public Entry asEntry() {
        return new Entry(
                revision,
                lastDockId,
                frontier,
                List.copyOf(docks.values()),
                List.of(),
                List.copyOf(accounts.values()),
                List.of(),
                incidents);
    }
}
