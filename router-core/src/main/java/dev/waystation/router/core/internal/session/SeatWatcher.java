package dev.waystation.router.core.internal.session;

/** Hears when a player's claim to a seat begins, and when the player gives it up. */
public interface SeatWatcher {
    /** Called before the player is sent the answer to its request. */
    void entered(Player player, long graceMillis);

    /** Called for LEAVE_SESSION, before its answer. */
    void leftByOwnWish(Player player);

    /** Called when a player is out of its session for whatever reason, after it has been told. */
    default void unseated(Player player) {}
}
