package dev.waystation.relay.hub;

import dev.waystation.protocol.relay.DockSnapshot;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a hub keeps what must outlive it. The hub makes one call at a time. */
public interface LedgerStorage {
    /** Everything committed so far, as one entry. */
    Entry load() throws IOException;

    /**
     * Applies the entry atomically, and returns only once it is durable.
     *
     * @throws IOException if that is not certain; the hub then loads again before it does anything else
     */
    void commit(Entry entry) throws IOException;

    /**
     * A change to the ledger. The counters replace the stored ones, docks are written by id and accounts by owner.
     *
     * @param lastDockId the highest id ever given, so that none is used twice
     * @param incidents these are added, and all but the last {@link Incident#KEPT} may be dropped
     */
    record Entry(
            long revision,
            long lastDockId,
            @Nullable Instant frontier,
            List<DockSnapshot> docks,
            List<Long> deletedDocks,
            List<Account> accounts,
            List<String> deletedAccounts,
            List<Incident> incidents) {
        public Entry {
            docks = List.copyOf(docks);
            deletedDocks = List.copyOf(deletedDocks);
            accounts = List.copyOf(accounts);
            deletedAccounts = List.copyOf(deletedAccounts);
            incidents = List.copyOf(incidents);
        }

        public Entry(
                long revision,
                long lastDockId,
                @Nullable Instant frontier,
                List<DockSnapshot> docks,
                List<Long> deletedDocks,
                List<Account> accounts) {
            this(revision, lastDockId, frontier, docks, deletedDocks, accounts, List.of(), List.of());
        }
    }

    /**
     * A player that the hub knows.
     *
     * @param lastMove the last move of their world; 0 if there is none
     * @param moveFloor above the number of every move that they made before they were last reset; 0 if they never were
     * @param trustsNextSave whether the next save that they bring is taken, whatever its last move
     */
    record Account(
            String owner,
            String handle,
            long lastMove,
            boolean lastMoveAccepted,
            long moveFloor,
            boolean trustsNextSave) {
        public Account(String owner, String handle, long lastMove, boolean lastMoveAccepted) {
            this(owner, handle, lastMove, lastMoveAccepted, 0, false);
        }
    }
}
