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
     */
    record Entry(
            long revision,
            long lastDockId,
            @Nullable Instant frontier,
            List<DockSnapshot> docks,
            List<Long> deletedDocks,
            List<Account> accounts) {
        public Entry {
            docks = List.copyOf(docks);
            deletedDocks = List.copyOf(deletedDocks);
            accounts = List.copyOf(accounts);
        }
    }

    /** A player that the hub knows, and the last move of their world; 0 if there is none. */
    record Account(String owner, String handle, long lastMove, boolean lastMoveAccepted) {}
}
