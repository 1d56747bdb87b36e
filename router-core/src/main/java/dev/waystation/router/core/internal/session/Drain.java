package dev.waystation.router.core.internal.session;

import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.port.CloseCause;
import java.util.List;

/**
 * Empties a router whose ports have been closed. Games play on. Whoever is in none, now or later, is sent off to find the
 * successor, and no seat is held, since nobody could come back for it.
 */
public final class Drain {
    private final Connections connections;
    private final HeldSeats seats;
    private boolean started;

    public Drain(Connections connections, HeldSeats seats) {
        this.connections = connections;
        this.seats = seats;
    }

    public void start() {
        started = true;
        for (PlayerLink link : List.copyOf(connections.all())) {
            if (link.away() != null) {
                connections.close(link, CloseCause.GRACE_OVER, "the router drains");
            } else if (link.group().equals(connections.unseated)) {
                sendOff(link);
            }
            seats.giveUp(link);
        }
    }

    boolean isStarted() {
        return started;
    }

    void sendOff(PlayerLink link) {
        connections.close(link, CloseCause.ROUTER_STOPPING, "it takes no new games; connect again");
    }
}
