package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Move;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every craft has exactly one holder: a player's world, or the hub while the craft is parked there. These checks are always
 * on, and come before the write, because a craft that is lost or doubled in storage stays so.
 */
final class CustodyInvariants {
    /** The moves by which a world has saved that it holds the parked craft. */
    private static final Set<Move.Kind> TAKING = Set.of(Move.Kind.FUSE, Move.Kind.TAKE_STACK, Move.Kind.TAKE_HOME);
    /** The moves by which a world has saved that it holds a craft no longer. */
    private static final Set<Move.Kind> GIVING =
            Set.of(Move.Kind.OFFER, Move.Kind.UNDOCK, Move.Kind.RELEASE, Move.Kind.HAND_OVER);

    private CustodyInvariants() {}

    /**
     * Throws {@link IllegalStateException} unless one dock's change keeps every craft with one holder.
     *
     * @param after null if the dock is deleted
     * @param move the world's move that the change accepts, if there is one
     */
    static void check(DockSnapshot before, @Nullable DockSnapshot after, Move.@Nullable Kind move) {
        DockRecord was = before.record();
        DockRecord is = after == null ? was : after.record();
        boolean newEpoch = is.epoch() != was.epoch();
        boolean taken = move != null && TAKING.contains(move);
        boolean given = move != null && GIVING.contains(move);
        Cargo held = parkedIn(before);
        Cargo holds = parkedIn(after);

        if (taken) {
            require(held != null && holds == null, was, "a world took a craft that the hub does not give up");
        } else if (given) {
            // What a removed player had in a stack is given up for good, as the incident of their removal says.
            boolean discarded = after == null && before.has(DockSnapshot.Flag.CANCELLED);
            require(
                    held == null && (holds != null || discarded),
                    was,
                    "a world gave up a craft that the hub does not take");
        } else if (held != null) {
            require(held.equals(holds), was, "the only copy of a parked craft would be lost");
        } else {
            // A reclaim parks the hub's copy of a stack, and its new epoch makes the former owner drop theirs.
            require(holds == null || newEpoch, was, "a craft would be parked while a world still holds it");
        }
        require(newEpoch || is.isOwnedBy(was.owner().player()), was, "the stack would change hands within one epoch");
    }

    private static @Nullable Cargo parkedIn(@Nullable DockSnapshot dock) {
        DockSnapshot.Parked parked = dock == null ? null : dock.parked();
        return parked == null ? null : parked.cargo();
    }

    private static void require(boolean holds, DockRecord dock, String breach) {
        if (!holds) {
            throw new IllegalStateException("dock " + dock.id() + " was not written, because " + breach);
        }
    }
}
