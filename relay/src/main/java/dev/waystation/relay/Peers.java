package dev.waystation.relay;

import org.jspecify.annotations.Nullable;
import java.util.OptionalDouble;
import java.util.List;
import java.time.Instant;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.CraftReport;

/** Questions about other players and their ghosts. */
final class Peers {
    private Peers() {}

    static @Nullable Peer among(List<Peer> peers, String owner) {
        return peers.stream()
                .filter(peer -> peer.owner().equals(owner))
                .findFirst()
                .orElse(null);
    }

    static @Nullable Ghost nearest(Peer peer, CraftState anchor) {
        Ghost nearest = null;
        double least = Double.POSITIVE_INFINITY;
        for (Ghost ghost : peer.crafts()) {
            double range = ghost.motion().r().distanceTo(anchor.r());
            if (range < least && ghost.craft().primary().equals(anchor.primary())) {
                nearest = ghost;
                least = range;
            }
        }
        return nearest;
    }

    static List<Ghost> craftsAround(Peer peer, String primary) {
        return peer.crafts().stream()
                .filter(ghost -> ghost.craft().primary().equals(primary))
                .toList();
    }

    static double secondsBehind(Peer peer, Instant now) {
        return SimTime.secondsBetween(peer.report().subspaceTime(), now);
    }
}
