package dev.waystation.relay.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.relay.internal.ledger.LedgerState;

/** Storage that lasts as long as the object. Safe on any thread, and never fails. */
public final class InMemoryStorage implements LedgerStorage {
    @GuardedBy("this")
    private LedgerState state = LedgerState.EMPTY;

    /** Empty storage. */
    public InMemoryStorage() {}

    @Override
    public synchronized Entry load() {
        return state.asEntry();
    }

    @Override
    public synchronized void commit(Entry entry) {
        state = state.plus(entry);
    }
}
