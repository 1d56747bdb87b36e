package dev.waystation.router.core.internal.session;

import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Reservations;
import dev.waystation.router.core.internal.port.CloseCause;
import java.util.List;

/**
 * Empties a router whose ports have been closed. Games play on. Whoever is in none, now or later, is sent off to find the
 * successor, and no seat is held, since nobody could come back for it.
 */
public final class Drain implements SeatWatcher {
    private final Connections connections;
    private final Reservations seats;
    private boolean started;

    public Drain(Connections connections, Reservations seats) {
        this.connections = connections;
        this.seats = seats;
    }

    public void start() {
        started = true;
        seats.all().forEach(seat -> seats.giveUp(seat.player));
        for (Connection connection : List.copyOf(connections.all())) {
            if (connection.state == Connection.State.AWAY) {
                connections.close(connection, CloseCause.GRACE_OVER, "the router drains");
            } else if (connection.player == null || connection.player.session == null) {
                sendOff(connection);
            }
        }
    }

    @Override
    public void entered(Player player, long graceMillis) {
        seats.entered(player, started ? 0 : graceMillis);
    }

    @Override
    public void leftByOwnWish(Player player) {
        seats.leftByOwnWish(player);
    }

    @Override
    public void unseated(Player player) {
        if (started) {
            sendOff(player.connection);
        }
    }

    private void sendOff(Connection connection) {
        connections.close(connection, CloseCause.ROUTER_STOPPING, "it takes no new games; connect again");
    }
}
