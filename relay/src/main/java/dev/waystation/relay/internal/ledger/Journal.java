package dev.waystation.relay.internal.ledger;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ledger in memory equal to the one in storage: nothing shows until it is durable. Its lock is held through each
 * write, and so only a {@linkplain #transact transaction} takes it. Reading needs no lock, and never waits for the disk.
 */
public final class Journal {
    /** Reads the ledger, decides, and perhaps writes. */
    public interface Transaction<T> {
        T run() throws IOException;
    }

    private final LedgerStorage storage;
    private final AtomicReference<@Nullable Instant> frontier = new AtomicReference<>();
    private volatile LedgerState state = LedgerState.EMPTY;

    /** A write that failed may have landed all the same. */
    @GuardedBy("this")
    private boolean inDoubt = true;

    @GuardedBy("this")
    private boolean inTransaction;

    public Journal(LedgerStorage storage) throws IOException {
        this.storage = storage;
        resolveDoubt();
    }

    /** Runs one transaction at a time, on a ledger that is known to equal the stored one. */
    public synchronized <T> T transact(Transaction<T> transaction) throws IOException {
        resolveDoubt();
        inTransaction = true;
        try {
            return transaction.run();
        } finally {
            inTransaction = false;
        }
    }

    /** Loads the ledger again if the last write was not confirmed. */
    public synchronized void resolveDoubt() throws IOException {
        if (inDoubt) {
            state = LedgerState.EMPTY.plus(storage.load());
            inDoubt = false;
            Instant stored = state.frontier();
            if (stored != null) {
                advanceFrontier(stored);
            }
        }
    }

    /** The ledger as of the last confirmed write. */
    public LedgerState state() {
        return state;
    }

    long nextDockId() {
        return state.lastDockId() + 1;
    }

    public Stream<DockSnapshot> docks() {
        return state.docks().values().stream();
    }

    /** The docks in this phase that pass the test, oldest first. */
    public Stream<DockSnapshot> docks(DockPhase phase, Predicate<DockRecord> test) {
        return docks().filter(dock -> dock.record().isIn(phase) && test.test(dock.record()));
    }

    @Nullable
    public DockSnapshot dock(long id) {
        return state.docks().get(id);
    }

    @Nullable
    public Account account(String owner) {
        return state.accounts().get(owner);
    }

    public Set<String> owners() {
        return state.accounts().keySet();
    }

    @Nullable
    public Instant frontier() {
        return frontier.get();
    }

    /** Stored with the next write, since reports are far too many to write each. */
    public void advanceFrontier(Instant time) {
        frontier.updateAndGet(reached -> reached == null || time.isAfter(reached) ? time : reached);
    }

    /** Unlike a report, this can move the frontier back. */
    public synchronized void setFrontier(Instant time) throws IOException {
        resolveDoubt();
        frontier.set(time);
        flush();
    }

    public synchronized void flush() throws IOException {
        resolveDoubt();
        if (!Objects.equals(frontier(), state.frontier())) {
            commit(List.of(), List.of(), List.of());
        }
    }

    /** Writes docks as they are given, whatever the ledger held under their ids. */
    public synchronized void seed(List<DockSnapshot> docks) throws IOException {
        resolveDoubt();
        commit(docks, List.of(), List.of());
    }

    /** Writes a dock's change, if it has one, and the accounts in one entry. */
    public synchronized void write(@Nullable DockTransaction change, Account... accounts) throws IOException {
        requireTransaction();
        DockSnapshot before = change == null ? null : dock(change.id);
        DockSnapshot after = change == null || change.deleted ? null : change.build();
        if (change != null && before != null) {
            CustodyInvariants.check(before, after, change.acceptedMove());
        }
        if (!Objects.equals(before, after)) {
            commit(
                    after == null ? List.of() : List.of(after),
                    after == null ? List.of(Objects.requireNonNull(change).id) : List.of(),
                    List.of(accounts));
        } else if (accounts.length > 0) {
            commit(List.of(), List.of(), List.of(accounts));
        }
    }

    /** Writes a change that custody's checks cannot vouch for, together with the incidents that own up to it. */
    synchronized void write(LedgerRepair repair) throws IOException {
        requireTransaction();
        commit(repair.toEntry(frontier()));
    }

    private synchronized void requireTransaction() {
        if (!inTransaction) {
            throw new IllegalStateException(
                    "a write outside a transaction could rest on a ledger that has changed since");
        }
    }

    private void commit(List<DockSnapshot> docks, List<Long> deleted, List<Account> accounts) throws IOException {
        long lastDockId = docks.stream().mapToLong(dock -> dock.record().id()).reduce(state.lastDockId(), Math::max);
        commit(new Entry(state.revision() + 1, lastDockId, frontier(), docks, deleted, accounts));
    }

    private synchronized void commit(Entry entry) throws IOException {
        assert !inDoubt : "a transaction went on after its write had failed";
        inDoubt = true;
        storage.commit(entry);
        state = state.plus(entry);
        inDoubt = false;
    }
}
