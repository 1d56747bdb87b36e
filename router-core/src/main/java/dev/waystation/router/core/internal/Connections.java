package dev.waystation.router.core.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.Connection.State;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lets connections in, and sees them out: with a reason, their last bytes, and a deadline. */
final class Connections {
    /** How many refused connections may wait to read why. Further ones are closed as soon as it is written. */
    private static final int MAX_REFUSED = 256;

    private static final long BRIEF_LINGER_NANOS = MILLISECONDS.toNanos(2000);
    private static final long STOPPING_END_NANOS = MILLISECONDS.toNanos(250);

    private final Limits limits;
    private final Agenda agenda;
    private final PagePool pool;
    private final Counters counters;
    private final EventLog log;
    private final AddressQuota quota;
    private final Backlog.Scratch scratch = new Backlog.Scratch();
    private final PagedHistory.Account histories;
    private final Set<Connection> all = new LinkedHashSet<>();
    private int admitted;
    private boolean stopping;

    Connections(Limits limits, Agenda agenda, PagePool pool, Counters counters, EventLog log) {
        this.limits = limits;
        this.agenda = agenda;
        this.pool = pool;
        this.counters = counters;
        this.log = log;
        this.quota = new AddressQuota(limits.get(Limit.CONNECTIONS_PER_ADDRESS));
        this.histories = new PagedHistory.Account(pool);
    }

    int count() {
        return all.size();
    }

    /** Histories cannot be given up, so newcomers are refused well before those already playing would be closed. */
    boolean hasRoomForHistory() {
        return histories.heldBytes() <= limits.get(Limit.MEMORY) / 2;
    }

    Connection accept(Transport transport, InetSocketAddress address) {
        Connection connection =
                new Connection(transport, address, new Backlog(pool, scratch), new PageChain(pool), agenda.now);
        all.add(connection);
        if (stopping) {
            closeForStop(connection);
        } else if (admitted >= limits.get(Limit.CONNECTIONS)) {
            close(connection, CloseCause.ROUTER_FULL, "it takes " + admitted + " connections; try again later");
        } else if (!quota.tryAdd(address.getAddress())) {
            long limit = limits.get(Limit.CONNECTIONS_PER_ADDRESS);
            close(connection, CloseCause.ADDRESS_FULL, "it takes " + limit + " connections from one address");
        } else {
            admitted++;
            connection.admitted = true;
            connection.history = new PagedHistory(histories);
            connection.deadline = agenda.now + MILLISECONDS.toNanos(limits.get(Limit.HELLO_TIMEOUT));
            agenda.timed.add(connection);
            log.log(EventLog.Topic.DETAIL, () -> connection + " connected");
        }
        return connection;
    }

    /** Stops serving a connection. This is safe in the middle of a broadcast: its session is told afterwards. */
    void close(Connection connection, CloseCause cause, String detail) {
        if (!connection.isServed()) {
            return;
        }
        connection.state = State.CLOSING;
        counters.increment(cause.counter);
        // A port scanner or a health check says nothing and goes, which is no news.
        boolean stranger = connection.player == null && cause.farewell == null;
        log.log(
                stranger ? EventLog.Topic.DETAIL : cause.topic,
                () -> connection + " closed (" + cause.label() + ")" + (detail.isEmpty() ? "" : ": " + detail));

        connection.input.clear();
        connection.dropHistory();
        connection.releaseSenders(agenda);
        if (connection.player != null) {
            connection.player.leaveCause = cause.leaveCause();
            agenda.departures.add(connection.player);
        }
        if (cause.farewell != null) {
            int you = connection.player == null ? 0 : connection.player.id;
            FrameHeader farewell = cause.farewell.message(detail).toFrame(you).target(you);
            connection.backlog.add(farewell.array(), 0, farewell.frameSize());
        }
        connection.deadline = agenda.now + lingerNanos(connection);
        agenda.timed.add(connection);
        agenda.writeSoon(connection);
        connection.updateReading();
    }

    /** Takes the next step for a closing connection, after a write or the end of its input. */
    void proceedWithClosing(Connection connection) {
        if (connection.isServed() || !connection.backlog.isEmpty() || !connection.transport.isWritable()) {
            return;
        }
        if (connection.inputEnd != null || (!connection.admitted && all.size() - admitted > MAX_REFUSED)) {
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
    boolean checkDeadline(Connection connection) {
        if (connection.state == State.CLOSED || (connection.isServed() && connection.player != null)) {
            return false;
        }
        if (!agenda.hasPassed(connection.deadline)) {
            return true;
        }
        if (connection.isServed()) {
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

    /** Closes the socket of a closing connection now, whatever is unsent. */
    void drop(Connection connection) {
        if (all.remove(connection)) {
            connection.state = State.CLOSED;
            connection.backlog.clear();
            connection.transport.close();
            agenda.timed.remove(connection);
            if (connection.admitted) {
                admitted--;
                quota.remove(connection.address.getAddress());
            }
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

    void stop() {
        stopping = true;
        for (Connection connection : new ArrayList<>(all)) {
            closeForStop(connection);
            long linger = connection.state == State.CLOSING ? lingerNanos(connection) : STOPPING_END_NANOS;
            connection.deadline = agenda.now + linger;
        }
    }

    private void closeForStop(Connection connection) {
        close(connection, CloseCause.ROUTER_STOPPING, "its host or operator closed it");
    }

    private long lingerNanos(Connection connection) {
        long linger = MILLISECONDS.toNanos(limits.get(Limit.LINGER));
        return stopping || connection.player == null ? Math.min(linger, BRIEF_LINGER_NANOS) : linger;
    }
}
