package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;

/** What the hub and the players must both read from a dock in the same way. */
public final class DockRecords {
    private DockRecords() {}

    /** Whether two records are of the same two craft, whichever player flies the stack. */
    public static boolean sameParties(DockRecord one, DockRecord other) {
        return (same(one.owner(), other.owner()) && same(one.guest(), other.guest()))
                || (same(one.owner(), other.guest()) && same(one.guest(), other.owner()));
    }

    /** The record as it is once its owner holds this stack. */
    public static DockRecord active(DockRecord record, long stackId) {
        return new DockRecord(record.id(), record.owner(), record.guest(), stackId, DockPhase.ACTIVE, record.epoch());
    }

    /** Whether there is a stack, with the guest's craft in it. */
    public static boolean carriesGuest(DockSnapshot dock) {
        return dock.record().isIn(DockPhase.ACTIVE) && dock.cargo(Leg.HOME) == null && !dock.has(Flag.ABORTED);
    }

    /**
     * Whether the dock keeps this party's craft from docking with others. It does not keep an owner waiting for a guest who
     * has left the stack and may be away for months, nor a new game whose craft merely has the id of a lost one.
     */
    public static boolean binds(DockSnapshot dock, String player, boolean guestIsLive) {
        DockRecord record = dock.record();
        if (record.isIn(DockPhase.COOLDOWN)) {
            return false;
        }
        if (!record.isOwnedBy(player)) {
            return !(record.isIn(DockPhase.ACTIVE) && dock.has(Flag.CANCELLED));
        }
        boolean guestHasLeft = record.phase().isKnown() && (dock.cargo(Leg.HOME) != null || dock.has(Flag.ABORTED));
        return !guestHasLeft || (guestIsLive && !dock.has(Flag.PARCEL));
    }

    private static boolean same(Party one, Party other) {
        return one.player().equals(other.player()) && one.craftId() == other.craftId();
    }
}
