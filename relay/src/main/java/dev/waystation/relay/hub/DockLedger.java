package dev.waystation.relay.hub;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.internal.ledger.AccountHandler;
import dev.waystation.relay.internal.ledger.CommandHandler;
import dev.waystation.relay.internal.ledger.DockTransaction;
import dev.waystation.relay.internal.ledger.Journal;
import dev.waystation.relay.internal.ledger.RequestHandler;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The hub's own view of the docks, and the calls that no player can make. Safe on any thread, and only a call that
 * writes waits for the disk. One that throws {@link IOException} could not confirm its write.
 * Lists are in the order of the records' ids.
 */
public final class DockLedger {
    private final Journal journal;
    private final RequestHandler requests;
    private final AccountHandler accounts;

    DockLedger(Journal journal, CommandHandler commands) {
        this.journal = journal;
        this.requests = commands.requests;
        this.accounts = commands.accounts;
    }

    /** Every dock, with its requests, owed chips and craft. */
    public List<DockSnapshot> fullRecords() {
        return journal.docks().toList();
    }

    /** Who is docked with whom, including docks that are pending or cooling down. */
    public List<DockRecord> records() {
        return fullRecords().stream().map(DockSnapshot::record).toList();
    }

    public int recordCount() {
        return fullRecords().size();
    }

    /** The oldest dock in whose stack this player rides. */
    public Optional<DockRecord> activeGuestDock(String player) {
        return records().stream()
                .filter(record -> record.isIn(DockPhase.ACTIVE) && record.hasGuest(player))
                .findFirst();
    }

    public boolean isGuest(String player) {
        return activeGuestDock(player).isPresent();
    }

    /** Inserts or overwrites records by id, with no payloads, requests or notices. */
    public void seed(List<DockRecord> records) throws IOException {
        seedFull(records.stream().map(DockSnapshot::of).toList());
    }

    /** Inserts or overwrites records by id. Payloads are kept as they are, whether or not a game can read them. */
    public void seedFull(List<DockSnapshot> docks) throws IOException {
        journal.seed(docks);
    }

    /** The dock whose stack this guest could reclaim now, if there is one. */
    public Optional<DockSnapshot> reclaimTarget(String guest) {
        return requests.ridden(guest, 0).filter(dock -> requests.reclaimRefusal(dock, true) == null);
    }

    /** Gives the guest the hub's copy of an absent owner's stack. Empty if it did. */
    public Optional<Refusal> grantReclaim(long dockId, String guest) throws IOException {
        return journal.transact(() -> {
            Optional<DockSnapshot> dock = journal.docks(
                            DockPhase.ACTIVE, record -> record.id() == dockId && record.hasGuest(guest))
                    .findFirst();
            return Optional.ofNullable(requests.reclaim(dock.orElse(null), true).refusal());
        });
    }

    /**
     * Undoes a reclaim, given the dock as it was before. The stack goes back under a new epoch, so it is safe even if
     * either world has acted on the reclaim. Returns false if the pair has since parted or changed hands again.
     */
    public boolean restoreRecord(DockSnapshot before) throws IOException {
        return journal.transact(() -> {
            DockSnapshot dock = journal.dock(before.record().id());
            Cargo stack = dock == null ? null : RequestHandler.stackOf(dock);
            if (dock == null
                    || stack == null
                    || dock.record().epoch() != before.record().epoch() + 1) {
                return false;
            }
            DockTransaction change = new DockTransaction(dock).changeHands(stack);
            for (Flag flag : Flag.values()) {
                change.set(flag, before.has(flag));
            }
            journal.write(change);
            return true;
        });
    }

    /** The events that may have lost or doubled a craft, oldest first. */
    public List<Incident> incidents() {
        return journal.state().incidents();
    }

    /**
     * Says that this ledger has come from a backup, so that players of 0.1.0 get in with their newer saves. For saves of any later
     * version the hub sees that by itself.
     */
    public void expectNewerSaves() throws IOException {
        accounts.expectNewerSaves();
    }
}
