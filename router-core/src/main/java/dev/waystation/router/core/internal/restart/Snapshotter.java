package dev.waystation.router.core.internal.restart;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.session.Departures;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Passes the sessions from a router that stops to the one that starts after it. */
public final class Snapshotter {
    private final LoopState loop;
    private final PagePool pool;
    private final BacklogReader reader;
    private final NetworkIds ids;
    private final Connections connections;
    private final FlowControl flow;
    private final Heartbeats heartbeats;
    private final HeldSeats seats;
    private final SessionRequests sessions;
    private final Departures departures;

    public Snapshotter(
            LoopState loop,
            PagePool pool,
            BacklogReader reader,
            NetworkIds ids,
            Connections connections,
            FlowControl flow,
            Heartbeats heartbeats,
            HeldSeats seats,
            SessionRequests sessions,
            Departures departures) {
        this.loop = loop;
        this.pool = pool;
        this.reader = reader;
        this.ids = ids;
        this.connections = connections;
        this.flow = flow;
        this.heartbeats = heartbeats;
        this.seats = seats;
        this.sessions = sessions;
        this.departures = departures;
    }

    public SaveSummary save(Consumer<byte[]> records) {
        // Those who cannot come back depart first, so that the news of it is in the logs of the others.
        connections.stop(link -> link.seat() != null);
        departures.settle();
        List<HeldSeat> held = seats.all();
        held.forEach(this::sendAway);
        try {
            StateWriter writer = new StateWriter(records, reader);
            writer.writeClock(loop.clock());
            held.forEach(writer::write);
            sessions.all().forEach(writer::write);
            seats.losses().forEach(writer::write);
            writer.end(ids.next());
            return summary();
        } finally {
            held.forEach(seat -> connections.drop(seat.link));
            List.copyOf(sessions.all()).forEach(RouterSession::releaseMemory);
        }
    }

    public SaveSummary restore(Iterator<byte[]> records, Duration downtime) throws PayloadException {
        try {
            StateReader state = new StateReader(pool, connections, heartbeats, seats, sessions);
            state.read(records, ids);
            state.clock().ifPresent(saved -> loop.setClock(saved + Math.max(0, NANOSECONDS.convert(downtime))));
            return summary();
        } catch (PayloadException | RuntimeException | OutOfMemoryError e) {
            seats.all()
                    .forEach(
                            seat -> connections.close(seat.link, CloseCause.FAILED, "the router could not restore it"));
            departures.settle();
            throw e;
        }
    }

    private void sendAway(HeldSeat seat) {
        Connection connection = seat.link.connection();
        if (connection != null) {
            flow.write(connection); // Ends the frame or the pulse that is under way, if the socket has room.
            Objects.requireNonNull(seat.link.heartbeat()).state.signOff();
            flow.write(connection);
        }
        connections.suspend(seat);
    }

    private SaveSummary summary() {
        List<HeldSeat> held = seats.all();
        int longestGrace =
                held.stream().mapToInt(seat -> seat.secrets.graceMillis()).max().orElse(0);
        return new SaveSummary(sessions.count(), held.size(), longestGrace);
    }
}
