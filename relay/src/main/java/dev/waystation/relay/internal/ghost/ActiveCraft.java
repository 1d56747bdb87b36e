package dev.waystation.relay.internal.ghost;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.GhostWorld;
import dev.waystation.relay.WarpWorld;
import org.jspecify.annotations.Nullable;

/** Finds the craft that the player flies, from which distances to ghosts are taken. */
public final class ActiveCraft {
    private ActiveCraft() {}

    public static @Nullable CraftState of(GhostWorld world) {
        long id = world.activeCraftId();
        return world.crafts().stream()
                .filter(craft -> craft.id() == id)
                .findFirst()
                .orElse(null);
    }

    /** The active craft, if it is in flight in the system whose ghosts are placed. */
    public static @Nullable CraftState anchor(WarpWorld world) {
        CraftState active = of(world);
        return active == null
                        || active.landed()
                        || world.crashed()
                        || !active.system().equals(world.system())
                ? null
                : active;
    }
}
