package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import java.util.Objects;

/**
 * Tells the sessions of those who were closed or went away. Closing a link only notes that, since it can happen in the
 * middle of a broadcast. The notes are settled before the next frame is handled and before anything is written, so no
 * caller need remember to.
 */
public final class Departures {
    private final LoopState loop;
    private final SessionRequests sessions;
    private final NetworkIds ids;

    public Departures(LoopState loop, SessionRequests sessions, NetworkIds ids) {
        this.loop = loop;
        this.sessions = sessions;
        this.ids = ids;
    }

    /** A notice can close others, who are then dealt with too. */
    public void settle() {
        while (loop.hasNews()) {
            loop.setSender(null); // The notice is no sender's doing, and may be for another session.
            if (loop.departures.isEmpty() && loop.absences.isEmpty()) {
                loop.endOperation();
                continue;
            }
            LoopState.Departure departure = loop.departures.poll();
            PlayerLink link = departure == null ? loop.absences.remove() : departure.link();
            Player player = Objects.requireNonNull(Player.of(link));
            loop.attendTo(link);
            if (departure != null) {
                ids.give(player.lentId);
                sessions.depart(player, departure.cause().leaveCause());
            } else if (link.away() != null) {
                sessions.announce(player, Presence.AWAY);
            }
        }
    }
}
