package dev.waystation.relay;

import dev.waystation.relay.hub.DockLedger;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** A hub and a way to reach it: what a transport supplies to be held to the {@link LinkContract}. */
public interface Venue extends Closeable {
    /** The owner that the player of this name logs in as. */
    String ownerOf(String name);

    /** Starts a hub on this storage, in place of any earlier one. Links that are open find their way to it. */
    void open(LedgerStorage storage) throws IOException;

    RelayLink connect(String owner);

    DockLedger ledger();

    Optional<Instant> frontier();
}
