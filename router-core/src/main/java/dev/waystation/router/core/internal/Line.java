package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.link.LinkState;

/** The link of a player with heartbeats. When the player resumes, it moves to the new connection with the backlog. */
final class Line {
    final Player player;
    final LinkState lifeline;

    /** Whether the backlog keeps what was sent until it is acknowledged. */
    final boolean keepsSent;

    /** The end of the frames for which there is credit. */
    long clearedUntil;

    long nextBeatAt;

    /** The client will not be back. Its last pulse may have overtaken a request for a seat. */
    boolean signedOff;

    Line(Player player, LinkState lifeline) {
        this.player = player;
        this.lifeline = lifeline;
        this.keepsSent = Feature.RESUME.isIn(player.features);
    }
}
