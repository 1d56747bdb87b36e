package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first level of the port: what a game gives to see others and be seen. Called on the game's thread only. */
public interface GhostWorld {
    /** This world's own clock. */
    Instant now();

    /** Moves a new player's clock forward to the frontier, leaving every craft's state as it is. */
    void startAt(Instant frontier);

    /**
     * Whether this game has just been begun, so that it starts at the frontier even if its player has joined before. A
     * {@link DockWorld} is not asked, since its saved relay state tells.
     */
    default boolean isNewGame() {
        return false;
    }

    /** The name of the system being viewed. */
    String system();

    /** The body with this id in the viewed system, or null. */
    @Nullable
    Body body(String id);

    /** The player's whole fleet, now. */
    List<CraftState> crafts();

    /** The craft being flown, or 0 for none. By default the first. */
    default long activeCraftId() {
        List<CraftState> crafts = crafts();
        return crafts.isEmpty() ? 0 : crafts.get(0).id();
    }

    /** The gravitational parameter of an own craft's primary, or 0. Override it if the fleet spans systems. */
    default double mu(String system, String primary) {
        Body body = system.equals(system()) ? body(primary) : null;
        return body == null ? 0 : body.mu();
    }
}
