package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.util.ArrayList;
import java.util.List;

/** Winds up the docks of a player whose save is given up, so that each partner gets back what the hub has a copy of. */
final class PlayerReset {
    private PlayerReset() {}

    /** Returns the account that the player goes on with, which the caller stores. */
    static Account reset(LedgerRepair repair, Account account) {
        windUp(repair, account, Incident.Cause.RESET);
        // One more, for a move that was saved and never sent.
        long floor = Math.max(MoveIds.number(account.lastMove()), account.moveFloor()) + 1;
        return new Account(account.owner(), account.handle(), 0, true, floor, true);
    }

    /** Also deletes the account, and the craft that were waiting for it. */
    static void remove(LedgerRepair repair, Account account) {
        windUp(repair, account, Incident.Cause.REMOVED);
        repair.docksOf(account.owner()).stream()
                .filter(dock -> dock.record().hasGuest(account.owner()) && dock.cargo(Leg.HOME) != null)
                .forEach(repair::delete);
        repair.deleteAccount(account.owner());
    }

    private static void windUp(LedgerRepair repair, Account account, Incident.Cause cause) {
        String player = account.owner();
        List<DockRecord> affected = new ArrayList<>();
        for (DockSnapshot dock : repair.docksOf(player)) {
            DockRecord record = dock.record();
            DockTransaction change = new DockTransaction(dock);
            if (record.isIn(DockPhase.PENDING) && !dock.has(Flag.ABORTED)) {
                change.callOff(true);
            } else if (dock.parked() == null
                    && (!record.isIn(DockPhase.ACTIVE) || (dock.has(Flag.ABORTED) && record.hasGuest(player)))) {
                change.deleted = true;
            } else if (DockRecords.carriesGuest(dock)) {
                partStack(change, dock, player);
            }
            if (!record.isIn(DockPhase.COOLDOWN)) {
                affected.add(record);
            }
            if (change.deleted) {
                repair.delete(dock);
            } else {
                repair.put(change.build());
            }
        }
        repair.report(cause, account, affected, true);
    }

    /** Only a game can split a stack. So the partner's game gets it, and sends the player's parts home as a parcel. */
    private static void partStack(DockTransaction change, DockSnapshot dock, String player) {
        if (dock.record().isOwnedBy(player)) {
            Cargo stack = RequestHandler.stackOf(dock);
            if (stack == null) {
                change.set(Flag.ABORTED, true);
                return;
            }
            change.changeHands(stack);
        }
        change.set(Flag.UNDOCK_ASK, false)
                .set(Flag.TRANSFER_ASK, false)
                .set(Flag.DOCK_NOTICE, false)
                .set(Flag.RELEASE_ASK, true)
                .set(Flag.RELEASE_AS_PARCEL, true)
                .set(Flag.CANCELLED, true);
    }
}
