package dev.waystation.relay;

import dev.waystation.protocol.relay.Refusal;
import java.util.List;
import java.util.Optional;

/**
 * What one tick of the relay gives the game.
 *
 * @param ready false until the hub has accepted the player and the world is up to date; the world should not run yet
 * @param warp the highest rate for the next tick; infinite if nothing limits it
 * @param partners the handles of the players who share the clock
 * @param riding the stack that the player's craft rides in
 * @param chips each comes in one frame only
 * @param ended why the session is over, after which nothing is limited and nobody is seen
 */
public record RelayFrame(
        boolean ready,
        List<Ghost> ghosts,
        double warp,
        List<String> partners,
        RendezvousStatus rendezvous,
        Optional<Ride> riding,
        List<Chip> chips,
        Optional<Refusal> ended) {
    public RelayFrame {
        ghosts = List.copyOf(ghosts);
        partners = List.copyOf(partners);
        chips = List.copyOf(chips);
    }
}
