package dev.waystation.protocol.relay;

import org.jspecify.annotations.Nullable;

/**
 * A change that a world has made and saved, and that the hub must now accept or reject.
 *
 * @param id never 0, and partly random
 * @param previous the id of this world's move before, or 0; the chain shows up a save that is out of date
 * @param craftId the id that the fused or adopted craft has in the world
 * @param cargo the craft given up, or the new copy of the stack
 */
public record Move(
        long id,
        long previous,
        Kind kind,
        long dockId,
        long epoch,
        long craftId,
        @Nullable Cargo cargo) {
    public Move {
        if (id == 0) {
            throw new IllegalArgumentException("id is 0, which means no move");
        }
        if (kind.carriesCargo != (cargo != null)) {
            throw new IllegalArgumentException(
                    "cargo is " + (cargo == null ? "required" : "not allowed") + " in " + kind);
        }
    }

    /** What the world did. */
    public enum Kind {
        /** The guest gave up its craft. */
        OFFER(true),
        /** The owner took the guest's craft into a stack. */
        FUSE(true),
        /** The owner added a craft of its own to the stack. */
        ATTACH(true),
        /** The owner split the guest off at the guest's request. */
        UNDOCK(true),
        /** The owner split the guest off of its own accord. */
        RELEASE(true),
        /** The owner gave up the whole stack. */
        HAND_OVER(true),
        /** The new owner adopted the stack. */
        TAKE_STACK(false),
        /** The guest adopted its craft again. */
        TAKE_HOME(false),
        /** The owner found that the stack no longer exists. */
        LOSE_STACK(false),
        /** A former owner dropped a stack that was reclaimed in its absence. */
        DROP_STALE(false);

        private final boolean carriesCargo;

        Kind(boolean carriesCargo) {
            this.carriesCargo = carriesCargo;
        }
    }
}
