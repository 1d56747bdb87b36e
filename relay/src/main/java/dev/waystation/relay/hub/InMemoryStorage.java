package dev.waystation.relay.hub;

/** Storage that lasts as long as the object. Safe on any thread, and never fails. */
public final class InMemoryStorage implements LedgerStorage {
    private final LedgerState state = new LedgerState();

    /** Empty storage. */
    public InMemoryStorage() {}

    @Override
    public synchronized Entry load() {
        return state.asEntry();
    }

    @Override
    public synchronized void commit(Entry entry) {
        state.apply(entry);
    }
}
