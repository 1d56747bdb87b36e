package dev.waystation.relay.internal.ghost;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Peer;
import dev.waystation.relay.internal.orbit.SimTime;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about other players and their ghosts. */
public final class Peers {
    private Peers() {}

    public static @Nullable Peer among(List<Peer> peers, String owner) {
        return peers.stream()
                .filter(peer -> peer.owner().equals(owner))
                .findFirst()
                .orElse(null);
    }

    public static @Nullable Ghost nearest(Peer peer, CraftState anchor) {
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

    public static List<Ghost> craftsAround(Peer peer, String primary) {
        return peer.crafts().stream()
                .filter(ghost -> ghost.craft().primary().equals(primary))
                .toList();
    }

    public static double secondsBehind(Peer peer, Instant now) {
        return SimTime.secondsBetween(peer.report().subspaceTime(), now);
    }

    public static boolean isWithin(double range, CraftState craft, Ghost ghost) {
        return ghost.craft().system().equals(craft.system())
                && ghost.craft().primary().equals(craft.primary())
                && ghost.motion().r().distanceTo(craft.r()) <= range;
    }
}
