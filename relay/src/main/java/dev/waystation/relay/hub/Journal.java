package dev.waystation.relay.hub;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the ledger in memory equal to the one in storage: nothing shows until it is durable. */
final class Journal {
    private final LedgerStorage storage;
    private LedgerState state = new LedgerState();
    private @Nullable Instant frontier;
    /** A write that failed may have landed all the same. */
    private boolean inDoubt = true;

    Journal(LedgerStorage storage) throws IOException {
        this.storage = storage;
        resolveDoubt();
    }

    /** Must come before every decision that leads to a write. */
    void resolveDoubt() throws IOException {
        if (inDoubt) {
            LedgerState loaded = new LedgerState();
            loaded.apply(storage.load());
            state = loaded;
            inDoubt = false;
            if (loaded.frontier != null) {
                advanceFrontier(loaded.frontier);
            }
        }
    }

    long revision() {
        return state.revision;
    }

    long nextDockId() {
        return state.lastDockId + 1;
    }

    Stream<DockSnapshot> docks() {
        return state.docks.values().stream();
    }

    /** The docks in this phase that pass the test, oldest first. */
    Stream<DockSnapshot> docks(DockPhase phase, Predicate<DockRecord> test) {
        return docks().filter(dock -> dock.record().isIn(phase) && test.test(dock.record()));
    }

    @Nullable
    DockSnapshot dock(long id) {
        return state.docks.get(id);
    }

    @Nullable
    Account account(String owner) {
        return state.accounts.get(owner);
    }

    Set<String> owners() {
        return state.accounts.keySet();
    }

    @Nullable
    Instant frontier() {
        return frontier;
    }

    /** Stored with the next write, since reports are far too many to write each. */
    void advanceFrontier(Instant time) {
        if (frontier == null || time.isAfter(frontier)) {
            frontier = time;
        }
    }

    void flush() throws IOException {
        resolveDoubt();
        if (!Objects.equals(frontier, state.frontier)) {
            write(List.of(), List.of(), List.of());
        }
    }

    /** Writes a dock's change, if it has one, and the accounts in one entry. */
    void write(@Nullable DockDraft draft, Account... accounts) throws IOException {
        if (draft != null && draft.deleted) {
            write(List.of(), List.of(draft.id), List.of(accounts));
        } else if (draft != null && !draft.build().equals(dock(draft.id))) {
            write(List.of(draft.build()), List.of(), List.of(accounts));
        } else if (accounts.length > 0) {
            write(List.of(), List.of(), List.of(accounts));
        }
    }

    void write(List<DockSnapshot> docks, List<Long> deleted, List<Account> accounts) throws IOException {
        long lastDockId = docks.stream().mapToLong(dock -> dock.record().id()).reduce(state.lastDockId, Math::max);
        Entry entry = new Entry(state.revision + 1, lastDockId, frontier, docks, deleted, accounts);
        inDoubt = true;
        storage.commit(entry);
        state.apply(entry);
        inDoubt = false;
    }
}
