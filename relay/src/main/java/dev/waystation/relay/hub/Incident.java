package dev.waystation.relay.hub;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.DockRecord;
import java.util.ArrayList;
import java.util.List;

/**
 * The hub's record of an event that may have lost or doubled a craft. No crash is one. The hub cannot read craft, so it names
 * the docks that they were in.
 *
 * @param id rises from 1
 * @param handle as the player named themselves, so escape it
 * @param docks those whose two craft may be affected
 * @param anyCraft whether any other craft of this player's, or of one who docked with them, may be affected too
 */
public record Incident(long id, Cause cause, String owner, String handle, List<DockRecord> docks, boolean anyCraft) {
    /** How many incidents a ledger keeps. The oldest go first. */
    public static final int KEPT = 500;

    /** The most docks that one names. */
    public static final int MAX_DOCKS = 64;

    private static final int OWNER_CHARS = 8;

    /** What happened. */
    public enum Cause {
        /** The player's save had moves that the ledger lacked, as after a restored backup, and the hub took its word. */
        SAVE_AHEAD,
        /** The player started afresh, or the host reset them. */
        RESET,
        /** The host removed the player from the world. */
        REMOVED
    }

    public Incident {
        docks = List.copyOf(docks);
    }

    /** One line for the host, which is safe to print. */
    public String describe() {
        List<String> crafts = new ArrayList<>();
        for (DockRecord dock : docks) {
            crafts.add(craft(dock.owner()) + " and " + craft(dock.guest()) + " in dock "
                    + Long.toUnsignedString(dock.id()));
        }
        if (anyCraft) {
            crafts.add(docks.isEmpty() ? "any craft of theirs" : "any other craft of theirs");
        }
        String event = switch (cause) {
            case SAVE_AHEAD -> " came with a save that the ledger did not know";
            case RESET -> " was reset";
            case REMOVED -> " was forgotten";
        };
        return name(handle, owner) + event + "; these may be lost or doubled: " + String.join("; ", crafts);
    }

    private static String craft(DockRecord.Party party) {
        return "craft " + Long.toUnsignedString(party.craftId()) + " of " + name(party.handle(), party.player());
    }

    private static String name(String handle, String owner) {
        return Printable.quote(handle) + " ("
                + Printable.escape(owner.substring(0, Math.min(owner.length(), OWNER_CHARS))) + ")";
    }
}
