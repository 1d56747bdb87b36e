package dev.waystation.router.core.internal.connection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection.State;
import dev.waystation.router.core.internal.limit.ConnectionLimiter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.memory.PagedDictionary;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.session.Player;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lets connections in, and sees them out: with a reason, their last bytes, and a deadline. */
public final class Connections {
    /** How many refused connections may wait to read why. Further ones are closed as soon as it is written. */
    private static final int MAX_REFUSED = 256;

    private static final long BRIEF_LINGER_NANOS = MILLISECONDS.toNanos(2000);
    private static final long STOPPING_END_NANOS = MILLISECONDS.toNanos(250);

    private final LimitsInForce limits;
    private final LoopState agenda;
    private final PagePool pool;
    private final Counters counters;
    private final EventLog log;
    private final ConnectionLimiter capacity;
    private final BacklogReader reader = new BacklogReader();
    private final PagedDictionary.Account histories;
    private final Set<Connection> all = new LinkedHashSet<>();
    private AddressFilter filter = AddressFilter.anyone();
    private int away;
    private boolean stopping;

    public Connections(LimitsInForce limits, LoopState agenda, PagePool pool, Counters counters, EventLog log) {
        this.limits = limits;
        this.agenda = agenda;
        this.pool = pool;
        this.counters = counters;
        this.log = log;
        this.capacity = new ConnectionLimiter(limits);
        this.histories = new PagedDictionary.Account(pool);
    }

    public int count() {
        return all.size();
    }

    /** A view, so copy it before closing any. */
    public Collection<Connection> all() {
        return Collections.unmodifiableSet(all);
    }

    public int awayCount() {
        return away;
    }

    /** Histories cannot be given up, so newcomers are refused well before those already playing would be closed. */
    public boolean hasRoomForHistory() {
        return histories.heldBytes() <= limits.get(Limit.MEMORY) / 2;
    }

    /**
     * Lets a newcomer in, or turns it away.
     *
     * @param seatsHeld whether it could be a player who comes back. Such a one counts already, and is let in at any limit
     */
    public Connection accept(ClientTransport transport, InetSocketAddress address, boolean seatsHeld) {
        Connection connection = add(transport, address);
        if (stopping) {
            closeForStop(connection);
            return connection;
        }
        if (closeIfBarred(connection)) {
            return connection;
        }
        connection.denial = capacity.admit(connection);
        if (connection.denial == null) {
            connection.history = new PagedDictionary(histories);
            setDeadline(connection, MILLISECONDS.toNanos(limits.get(Limit.HELLO_TIMEOUT)));
            log.log(EventLog.Topic.DETAIL, () -> connection + " connected");
        } else if (seatsHeld && !hasTooManyRefused()) {
            setDeadline(connection, BRIEF_LINGER_NANOS);
        } else {
            closeIfDenied(connection);
        }
        return connection;
    }

    /** A connection for a player of a saved state, who is away from the start. */
    public Connection restore(InetSocketAddress address, int graceMillis) {
        Connection connection = add(ClientTransport.NONE, address);
        capacity.admitRegardless(connection, address.getAddress());
        suspend(connection, graceMillis);
        return connection;
    }

    public void setFilter(AddressFilter filter) {
        this.filter = filter;
    }

    /** Returns whether it closed the connection for its address. */
    public boolean closeIfBarred(Connection connection) {
        InetAddress address = connection.address.getAddress();
        boolean denied = filter.isDenied(address);
        if (address.isAnyLocalAddress() || !connection.takesDeliveries() || (!denied && filter.isAllowed(address))) {
            return false;
        }
        close(
                connection,
                denied ? CloseCause.DENIED : CloseCause.NOT_ALLOWED,
                "this router does not serve your address");
        return true;
    }

    public boolean closeIfDenied(Connection connection) {
        ConnectionLimiter.Denial denial = connection.denial;
        if (denial != null) {
            close(connection, denial.cause(), denial.detail());
        }
        return denial != null;
    }

    /**
     * Stops serving a connection; after an accident, a player whose seat is held is only away. This is safe in the middle
     * of a broadcast: its session is told afterwards.
     */
    public void close(Connection connection, CloseCause cause, String detail) {
        Reservation seat = connection.seat;
        if (connection.state == State.AWAY && cause.isAccident()) {
            return; // A read error and a missed heartbeat can both report the same loss.
        }
        if (seat != null && connection.isServed() && cause.isAccident()) {
            counters.increment(Counter.WENT_AWAY);
            log.log(cause.topic, () -> connection + " is away (" + cause.label() + ")");
            suspend(connection, seat.terms.graceMillis());
            agenda.absences.add(seat.player);
        } else if (connection.takesDeliveries()) {
            closeForGood(connection, cause, detail);
        }
    }

    /** Closes the socket and starts the grace. The frames that were not handled yet will be sent again. */
    public void suspend(Connection connection, int graceMillis) {
        away += connection.state == State.AWAY ? 0 : 1;
        connection.closeSocket(State.AWAY);
        connection.releaseSenders(agenda);
        setDeadline(connection, MILLISECONDS.toNanos(graceMillis));
    }

    /** Moves a player to a new connection. Nothing that the old socket still does has any effect. */
    public void replace(Connection old, Connection connection, Player player) {
        if (connection.chargedTo == null && old.chargedTo != null) {
            capacity.admitRegardless(connection, old.chargedTo);
        }
        connection.denial = null;
        connection.dropHistory();
        connection.controlUsedUntil = old.controlUsedUntil;
        connection.inflateUsedUntil = old.inflateUsedUntil;
        // A reader that has not been away is as far behind as it was.
        connection.behind = old.isServed() && old.behind;
        connection.outputStallsAt = old.outputStallsAt;
        connection.player = player;
        player.connection = connection;
        old.releaseSenders(agenda);
        drop(old);
        agenda.writeSoon(connection);
    }

    private void closeForGood(Connection connection, CloseCause cause, String detail) {
        counters.increment(cause.counter);
        // A port scanner or a health check says nothing and goes, which is no news.
        boolean stranger = connection.player == null && cause.farewell == null;
        log.log(
                stranger ? EventLog.Topic.DETAIL : cause.topic,
                () -> connection + " closed (" + cause.label() + ")" + (detail.isEmpty() ? "" : ": " + detail));
        if (connection.player != null) {
            connection.player.leaveCause = cause.leaveCause();
            agenda.departures.add(connection.player);
        }
        if (connection.state == State.AWAY) {
            drop(connection);
            return;
        }

        connection.state = State.CLOSING;
        connection.line = null; // The last frames need no credit, and will not be sent again.
        connection.backlog.release(connection.backlog.sent());
        connection.input.clear();
        connection.dropHistory();
        connection.releaseSenders(agenda);
        if (cause.farewell != null) {
            int you = connection.player == null ? 0 : connection.player.id;
            FrameHeader farewell = cause.farewell.message(detail).toFrame(you).target(you);
            connection.backlog.add(farewell.array(), 0, farewell.frameSize());
        }
        setDeadline(connection, lingerNanos(connection));
        agenda.writeSoon(connection);
        connection.updateReading();
    }

    /** Takes the next step for a closing connection, after a write or the end of its input. */
    void proceedWithClosing(Connection connection) {
        if (connection.isServed() || connection.hasUnsent() || !connection.transport.isWritable()) {
            return;
        }
        if (connection.inputEnd != null || (connection.chargedTo == null && hasTooManyRefused())) {
            drop(connection);
        } else if (connection.state == State.CLOSING) {
            connection.state = State.AWAITING_END;
            connection.transport.shutdownOutput();
            if (stopping) {
                connection.deadline = agenda.now + STOPPING_END_NANOS;
            }
        }
    }

    /** Acts on the connection's deadline, and returns whether it still has one. */
    public boolean checkDeadline(Connection connection) {
        if (connection.state == State.CLOSED || (connection.isServed() && connection.player != null)) {
            return false;
        }
        if (!agenda.hasPassed(connection.deadline)) {
            return true;
        }
        if (connection.state == State.AWAY) {
            close(connection, CloseCause.GRACE_OVER, "");
            return false;
        }
        if (connection.isServed()) {
            closeIfDenied(connection);
            String allowed = Limit.HELLO_TIMEOUT.format(limits.get(Limit.HELLO_TIMEOUT));
            close(connection, CloseCause.HELLO_TIMEOUT, "no valid HELLO came within " + allowed);
            return true;
        }
        if (connection.state == State.CLOSING) {
            counters.increment(Counter.LINGER_EXPIRED);
        }
        drop(connection);
        return false;
    }

    /** Forgets a connection now, whatever is unsent. */
    public void drop(Connection connection) {
        if (all.remove(connection)) {
            away -= connection.state == State.AWAY ? 1 : 0;
            connection.closeSocket(State.CLOSED);
            connection.line = null;
            connection.backlog.clear();
            agenda.timed.remove(connection);
            capacity.release(connection);
        }
    }

    /** The candidate that holds the most memory, if that is more than {@code reserve}. */
    @Nullable
    Connection largestHolder(long reserve, Predicate<Connection> candidates) {
        Connection largest = null;
        long most = reserve;
        for (Connection connection : all) {
            long held = connection.heldBytes();
            if (held > most && candidates.test(connection)) {
                largest = connection;
                most = held;
            }
        }
        return largest;
    }

    /** What those candidates hold together that hold more than {@code reserve}. */
    long heldBy(long reserve, Predicate<Connection> candidates) {
        long total = 0;
        for (Connection connection : all) {
            total += candidates.test(connection) && connection.heldBytes() > reserve ? connection.heldBytes() : 0;
        }
        return total;
    }

    /** Closes all but those that are spared, and everyone who comes later. */
    public void stop(Predicate<Connection> spared) {
        stopping = true;
        for (Connection connection : all.stream().filter(spared.negate()).toList()) {
            closeForStop(connection);
            long linger = connection.state == State.CLOSING ? lingerNanos(connection) : STOPPING_END_NANOS;
            connection.deadline = agenda.now + linger;
        }
    }

    private Connection add(ClientTransport transport, InetSocketAddress address) {
        Connection connection =
                new Connection(transport, address, new Backlog(pool, reader), new PageChain(pool), agenda.now);
        all.add(connection);
        return connection;
    }

    private boolean hasTooManyRefused() {
        return all.size() - capacity.count() > MAX_REFUSED;
    }

    private void setDeadline(Connection connection, long nanos) {
        connection.deadline = agenda.now + nanos;
        agenda.timed.add(connection);
    }

    private void closeForStop(Connection connection) {
        close(connection, CloseCause.ROUTER_STOPPING, "its host or operator closed it");
    }

    private long lingerNanos(Connection connection) {
        long linger = MILLISECONDS.toNanos(limits.get(Limit.LINGER));
        return stopping || connection.player == null ? Math.min(linger, BRIEF_LINGER_NANOS) : linger;
    }
}
