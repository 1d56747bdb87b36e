package dev.waystation.relay;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The second level of the port: what a game adds to share a clock. Called on the game's thread only. */
public interface WarpWorld extends GhostWorld {
    /** The rate that the player has chosen, whether or not it is paused. */
    double selectedWarp();

    /** Sets the player's choice, as on arriving at a rendezvous. */
    void selectWarp(double rate);

    boolean paused();

    /** Ends a pause, because an agreed coast is starting. */
    void unpause();

    /** Whether any of the player's craft is thrusting. */
    boolean thrusting();

    /** Whether the player is thrusting by hand, which ends a coast. A planned burn does not. */
    default boolean thrustingByHand() {
        return thrusting();
    }

    /** Whether the active craft is a wreck, which neither couples nor docks. */
    default boolean crashed() {
        return false;
    }

    /** Whether this player's clock may couple to that of {@code owner}. One who is refused cannot slow it down. */
    default boolean acceptsCoupling(String owner) {
        return true;
    }

    /** The game's own ceiling on the rate, such as one for flight in an atmosphere. */
    default double warpLimit() {
        return Double.POSITIVE_INFINITY;
    }

    /** The active craft's next close approach to one of these craft, which share its primary, between two times. */
    default Optional<Encounter> nextApproach(List<Ghost> crafts, Instant after, Instant before) {
        return Optional.empty();
    }

    /** A predicted close approach. */
    record Encounter(Instant tau, double distance) {}
}
