package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.core.internal.session.Player;

/** The link of a player with heartbeats. When the player resumes, it moves to the new connection with the backlog. */
public final class PlayerLink {
    final Player player;
    public final LinkState lifeline;

    /** Whether the backlog keeps what was sent until it is acknowledged. */
    final boolean keepsSent;

    /** The end of the frames for which there is credit. */
    long clearedUntil;

    long nextBeatAt;

    /** The client will not be back. Its last pulse may have overtaken a request for a seat. */
    boolean signedOff;

    PlayerLink(Player player, LinkState lifeline) {
        this.player = player;
        this.lifeline = lifeline;
        this.keepsSent = Feature.RESUME.isIn(player.features);
    }
}
