package dev.waystation.relay;

import java.time.Instant;

/**
 * A player's controls for rendezvous and sync, from {@link Relay#time}. For the game's thread. None waits for the hub. A
 * control returns false, and changes nothing, when it does not apply.
 */
public sealed interface TimeControls permits SharedTime {
    /**
     * Proposes to meet another player at {@code tau}, which must be in the future.
     *
     * @param distance how far apart the game predicts the two to be then
     * @throws IllegalArgumentException if the distance is not finite, or the owner has over 256 characters
     */
    boolean propose(String owner, Instant tau, double distance);

    /** Accepts the current proposal, unless it is blocked. */
    boolean accept();

    /** Ends any rendezvous and any sync. */
    void cancel();

    /** Lowers the copilot's ceiling by a rung, or from following to the rung below the current rate. */
    boolean brakeDown();

    /** Raises the copilot's ceiling by a rung, or past the top back to following. */
    boolean brakeUp();

    /** Warps forward to another player's time. Refused while coupled or coasting, and unless they are ahead. */
    boolean syncTo(String owner);

    /** The rendezvous now, which differs from the last {@link RelayFrame}'s once a control has been used. */
    RendezvousStatus status();
}
