package dev.waystation.protocol.relay;

import java.util.Objects;

/**
 * Who is docked with whom.
 *
 * @param owner the player who flies the stack
 * @param stackId the stack's id in the owner's world; 0 until fused
 * @param epoch rises each time that the stack changes hands
 */
public record DockRecord(long id, Party owner, Party guest, long stackId, DockPhase phase, long epoch) {
    public DockRecord {
        Objects.requireNonNull(owner, "owner");
        Objects.requireNonNull(guest, "guest");
        Objects.requireNonNull(phase, "phase");
    }

    /** A player and the craft that they brought. */
    public record Party(String player, String handle, long craftId) {
        public Party {
            Checks.text("player", player);
            Checks.text("handle", handle);
        }
    }

    public boolean isOwnedBy(String player) {
        return owner.player.equals(player);
    }

    public boolean hasGuest(String player) {
        return guest.player.equals(player);
    }

    public boolean involves(String player) {
        return isOwnedBy(player) || hasGuest(player);
    }

    public boolean isIn(DockPhase wanted) {
        return phase.equals(wanted);
    }

    /** The party that is not {@code player}. */
    public Party other(String player) {
        return isOwnedBy(player) ? guest : owner;
    }

    /** The id that a party's craft has now: the owner's may have been given a new one on changing worlds. */
    public long craftOf(String player) {
        if (!isOwnedBy(player)) {
            return guest.craftId;
        }
        return stackId != 0 ? stackId : owner.craftId;
    }
}
