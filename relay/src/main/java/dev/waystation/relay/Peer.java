package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.internal.ghost.Peers;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Another player with at least one craft in flight in the viewed system.
 *
 * @param armed whether they are live and armed toward the viewer; only then does their report's rendezvous count
 */
public record Peer(CraftReport report, String handle, boolean away, boolean armed, List<Ghost> crafts) {
    public Peer {
        crafts = List.copyOf(crafts);
    }

    public String owner() {
        return report.owner();
    }

    /** The distance to their nearest craft on the anchor's primary. */
    public OptionalDouble range(CraftState anchor) {
        Ghost nearest = Peers.nearest(this, anchor);
        return nearest == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(nearest.motion().r().distanceTo(anchor.r()));
    }
}
