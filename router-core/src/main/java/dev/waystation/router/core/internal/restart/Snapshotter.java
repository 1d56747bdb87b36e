package dev.waystation.router.core.internal.restart;

import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FlowControl;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.Reservation;
import dev.waystation.router.core.internal.connection.Reservations;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.routing.Dispatcher;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Passes the sessions from a router that stops to the one that starts after it. */
public final class Snapshotter {
    private final PagePool pool;
    private final NetworkIds ids;
    private final Connections connections;
    private final FlowControl flow;
    private final Heartbeats heartbeats;
    private final Reservations seats;
    private final SessionRequests sessions;
    private final Dispatcher dispatcher;

    public Snapshotter(
            PagePool pool,
            NetworkIds ids,
            Connections connections,
            FlowControl flow,
            Heartbeats heartbeats,
            Reservations seats,
            SessionRequests sessions,
            Dispatcher dispatcher) {
        this.pool = pool;
        this.ids = ids;
        this.connections = connections;
        this.flow = flow;
        this.heartbeats = heartbeats;
        this.seats = seats;
        this.sessions = sessions;
        this.dispatcher = dispatcher;
    }

    public SaveSummary save(Consumer<byte[]> records) {
        // Those who cannot come back depart first, so that the news of it is in the logs of the others.
        connections.stop(connection -> connection.seat != null);
        dispatcher.settleDepartures();
        List<Reservation> held = seats.all();
        held.forEach(this::sendAway);
        try {
            StateWriter writer = new StateWriter(records);
            held.forEach(writer::write);
            sessions.all().forEach(writer::write);
            writer.end(ids.next());
            return summary();
        } finally {
            held.forEach(seat -> connections.drop(seat.player.connection));
        }
    }

    public SaveSummary restore(Iterator<byte[]> records) throws PayloadException {
        try {
            new StateReader(pool, connections, heartbeats, seats, sessions).read(records, ids);
            return summary();
        } catch (PayloadException | RuntimeException e) {
            List.copyOf(sessions.all()).forEach(sessions::close);
            for (Reservation seat : seats.all()) {
                seat.player.session = null; // It may be one that was only half read.
                connections.close(seat.player.connection, CloseCause.FAILED, "not restored");
            }
            dispatcher.settleDepartures();
            throw e;
        }
    }

    private void sendAway(Reservation seat) {
        Connection connection = seat.player.connection;
        if (connection.isServed() && connection.line != null) {
            flow.write(connection); // Ends the frame or the pulse that is under way, if the socket has room.
            connection.line.lifeline.signOff();
            flow.write(connection);
        }
        connections.suspend(connection, seat.terms.graceMillis());
    }

    private SaveSummary summary() {
        List<Reservation> held = seats.all();
        int longestGrace =
                held.stream().mapToInt(seat -> seat.terms.graceMillis()).max().orElse(0);
        return new SaveSummary(sessions.count(), held.size(), longestGrace);
    }
}
