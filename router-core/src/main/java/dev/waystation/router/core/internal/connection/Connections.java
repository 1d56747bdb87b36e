package dev.waystation.router.core.internal.connection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection.AwaitingEnd;
import dev.waystation.router.core.internal.connection.Connection.Closing;
import dev.waystation.router.core.internal.connection.Connection.Greeting;
import dev.waystation.router.core.internal.limit.ConnectionLimiter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets connections in, attaches them to links, and sees both out: with a reason, their last bytes, and a deadline. Every
 * change of state of a {@link Connection} or a {@link PlayerLink} is made here.
 */
public final class Connections {
    /** How many refused connections may wait to read why. Further ones are closed as soon as it is written. */
    private static final int MAX_REFUSED = 256;

    private static final long BRIEF_LINGER_NANOS = MILLISECONDS.toNanos(2000);
    private static final long STOPPING_END_NANOS = MILLISECONDS.toNanos(250);

    /** The links that are in no session. */
    public final LinkGroup unseated;

    private final LimitsInForce limits;
    private final LoopState loop;
    private final MemoryBudget memory;
    private final BacklogReader reader;
    private final HeldSeats seats;
    private final Counters counters;
    private final EventLog log;
    private final ConnectionLimiter capacity;
    private final Set<PlayerLink> all = new LinkedHashSet<>();
    private final Collection<PlayerLink> view = Collections.unmodifiableSet(all);
    private AddressFilter filter = AddressFilter.anyone();
    private int away;

    /** Connections over a limit that have yet to show whether they come for a seat. */
    private int onProbation;

    private boolean stopping;

    public Connections(
            LimitsInForce limits,
            LoopState loop,
            MemoryBudget memory,
            BacklogReader reader,
            HeldSeats seats,
            Counters counters,
            EventLog log) {
        this.limits = limits;
        this.loop = loop;
        this.memory = memory;
        this.reader = reader;
        this.seats = seats;
        this.counters = counters;
        this.log = log;
        this.capacity = new ConnectionLimiter(limits);
        this.unseated = new LinkGroup(memory.pool, 0);
    }

    /** A view, so copy it before closing any. */
    public Collection<PlayerLink> all() {
        return view;
    }

    public int awayCount() {
        return away;
    }

    /** Lets a newcomer in, or turns it away. A player who comes back counts already, and is let in at any limit. */
    public Connection accept(ClientTransport transport, InetSocketAddress address) {
        return accept(transport, address, after(limits.get(Limit.HELLO_TIMEOUT)));
    }

    /** Gives the place of a connection that has yet to greet to a new one, whose time for HELLO runs on. */
    public Connection replace(Connection waiting, ClientTransport transport, InetSocketAddress address) {
        long deadline = waiting.state() instanceof Greeting greeting ? greeting.deadline() : loop.now();
        drop(waiting.link());
        return accept(transport, address, deadline);
    }

    /** The connection has said HELLO, and its link is now that player's. */
    public void greeted(Connection connection, PlayerLink.Owner owner, int networkId) {
        connection.link().setOwner(owner, networkId);
        enter(connection, Connection.Open.OPEN);
    }

    /** Why there is no room for one more link from each of these addresses, or null if there is. */
    public ConnectionLimiter.@Nullable Denial checkRoom(List<InetAddress> addresses) {
        return capacity.check(addresses);
    }

    /** A link for a player from an earlier router, who is away from the start, and may have been holding senders back. */
    public PlayerLink restore(InetSocketAddress address, InetAddress chargedTo, int graceMillis) {
        PlayerLink link = newLink(address);
        charge(link, chargedTo);
        goAway(link, graceMillis, true);
        return link;
    }

    /** Moves a connection to the link of a seat. Nothing that the link's old socket still does has any effect. */
    public void resume(Connection connection, HeldSeat seat, int attempt) {
        PlayerLink link = seat.link;
        PlayerLink own = connection.link();
        if (link.backpressure.excuseResume(link.backlog.sent(), link.away() != null)) {
            link.backlog.forgetReplay();
        }
        if (own.chargedTo != null) {
            charge(link, own.chargedTo);
        }
        link.address = own.address;
        own.state = PlayerLink.Ended.ENDED;
        forget(own);

        detach(link);
        link.state = connection;
        seat.setAttempt(attempt);
        connection.dropHistory();
        connection.attachTo(link, Objects.requireNonNull(link.heartbeat()));
        enter(connection, Connection.Open.OPEN);
        loop.writeSoon(connection);
    }

    /** Makes a connection's own link the player's, and drops the old one with whatever it had not delivered. */
    public void rejoin(Connection connection, PlayerLink old) {
        PlayerLink link = connection.link();
        if (link.chargedTo == null && old.chargedTo != null) {
            charge(link, old.chargedTo);
        }
        link.usage = old.usage;
        link.moveTo(old.group(), loop);
        connection.dropHistory();
        greeted(connection, Objects.requireNonNull(old.owner()), old.networkId());
        drop(old);
    }

    public void setFilter(AddressFilter filter) {
        this.filter = filter;
    }

    /** Whether the filter lets this address through. */
    public boolean serves(InetAddress address) {
        return !filter.isDenied(address) && filter.isAllowed(address);
    }

    /** Returns whether it closed the link for its address. */
    public boolean closeIfBarred(PlayerLink link) {
        InetAddress address = link.address.getAddress();
        boolean denied = filter.isDenied(address);
        if (address.isAnyLocalAddress() || !link.takesDeliveries() || (!denied && filter.isAllowed(address))) {
            return false;
        }
        close(link, denied ? CloseCause.DENIED : CloseCause.NOT_ALLOWED, filter.explain(address));
        return true;
    }

    /** Returns whether it closed a newcomer for which there is no room. */
    public boolean closeIfDenied(Connection connection) {
        ConnectionLimiter.Denial denial = denialOf(connection);
        if (denial != null) {
            close(connection.link(), denial.cause(), denial.detail());
        }
        return denial != null;
    }

    /**
     * Stops serving a link; after an accident, a player whose seat is held is only away. This is safe in the middle of a
     * broadcast: its session is told afterwards.
     */
    public void close(PlayerLink link, CloseCause cause, String detail) {
        HeldSeat seat = link.seat;
        if (seat != null && cause.isAccident()) {
            // A read error and a missed heartbeat can both report the same loss.
            if (link.isServed()) {
                counters.increment(Counter.WENT_AWAY);
                log.log(cause.topic, () -> link + " is away (" + cause.label() + ")");
                suspend(seat);
                loop.noteAbsence(link);
            }
        } else if (link.takesDeliveries()) {
            closeForGood(link, cause, cause.farewell, detail);
        }
    }

    /** For a link whose session may be half changed. It gets no frame that has not started, and if need be not even that. */
    public void closeAfterFailure(PlayerLink link) {
        if (link.takesDeliveries()) {
            link.backlog.dropUnstarted();
            close(link, CloseCause.FAILED, "the router failed while it served this session, and has closed it");
        } else {
            drop(link);
        }
    }

    /** Closes a connection that has come for a seat which is not held, and says why not. */
    public void refuseSeat(Connection connection, Token tokenOrTicket) {
        HeldSeats.Loss loss = seats.lossOf(tokenOrTicket);
        closeForGood(
                connection.link(),
                CloseCause.NO_SEAT,
                loss == null ? Farewell.NO_SEAT : loss.farewell(),
                loss == null ? Farewell.UNKNOWN_SEAT : loss.detail());
    }

    /** Closes the socket and starts the grace. The frames that were not handled yet will be sent again. */
    public void suspend(HeldSeat seat) {
        long timeout = MILLISECONDS.toNanos(limits.get(Limit.HEARTBEAT_TIMEOUT));
        goAway(seat.link, seat.secrets.graceMillis(), seat.link.backpressure.mayHoldThroughCut(loop.now() - timeout));
    }

    /** Takes the next step for a closing connection, after a write or the end of its input. */
    public void proceedWithClosing(Connection connection) {
        if (connection.isServed() || connection.hasUnsent() || !connection.isWritable()) {
            return;
        }
        PlayerLink link = connection.link();
        if (connection.inputEnd() != null || (link.chargedTo == null && refusedCount() > MAX_REFUSED)) {
            drop(link);
        } else if (connection.state() instanceof Closing closing) {
            enter(connection, new AwaitingEnd(stopping ? loop.now() + STOPPING_END_NANOS : closing.deadline()));
            connection.transport.shutdownOutput();
        }
    }

    /** Acts on the link's deadline, and returns whether it still has one. */
    public boolean checkDeadline(PlayerLink link) {
        Connection connection = link.connection();
        Connection.State state = connection == null ? null : connection.state();
        if (link.state instanceof PlayerLink.Away absence && loop.hasPassed(absence.graceEndsAt())) {
            close(link, CloseCause.GRACE_OVER, "you were away for longer than the grace");
        } else if (connection != null && state instanceof Greeting greeting && loop.hasPassed(greeting.deadline())) {
            closeIfDenied(connection);
            String allowed = Limit.HELLO_TIMEOUT.format(limits.get(Limit.HELLO_TIMEOUT));
            close(link, CloseCause.HELLO_TIMEOUT, "no valid HELLO came within " + allowed);
        } else if (state instanceof Closing closing && loop.hasPassed(closing.deadline())) {
            counters.increment(Counter.LINGER_EXPIRED);
            drop(link);
        } else if (state instanceof AwaitingEnd awaiting && loop.hasPassed(awaiting.deadline())) {
            drop(link);
        }
        return !link.hasEnded() && state != Connection.Open.OPEN;
    }

    /** Ends a link now, whatever is unsent, and tells nobody. */
    public void drop(PlayerLink link) {
        if (!link.hasEnded()) {
            detach(link);
            forget(link);
        }
    }

    /** Closes all but those that are spared, and everyone who comes later. */
    public void stop(Predicate<PlayerLink> spared) {
        stopping = true;
        for (PlayerLink link : all.stream().filter(spared.negate()).toList()) {
            closeForStop(link);
            Connection connection = link.connection();
            if (connection != null) {
                enter(
                        connection,
                        connection.state() instanceof Closing
                                ? new Closing(lingerDeadline(link))
                                : new AwaitingEnd(loop.now() + STOPPING_END_NANOS));
            }
        }
    }

    private Connection accept(ClientTransport transport, InetSocketAddress address, long deadline) {
        PlayerLink link = newLink(address);
        ConnectionLimiter.Denial denial = capacity.check(address.getAddress());
        Connection connection = new Connection(transport, link, memory, new Greeting(deadline, denial, null));
        link.state = connection;
        loop.timed.add(link);
        onProbation += denial == null ? 0 : 1;
        if (stopping) {
            closeForStop(link);
        } else if (!closeIfBarred(link) && denial == null) {
            charge(link, address.getAddress());
            log.log(EventLog.Topic.DETAIL, () -> link + " connected");
        } else if (seats.count() == 0 || onProbation > MAX_REFUSED + seats.count()) {
            closeIfDenied(connection);
        }
        return connection;
    }

    private void closeForGood(PlayerLink link, CloseCause cause, @Nullable Farewell farewell, String detail) {
        counters.increment(cause.counter);
        // A port scanner or a health check says nothing and goes, which is no news.
        boolean stranger = link.owner() == null && farewell == null;
        log.log(
                stranger ? EventLog.Topic.DETAIL : cause.topic,
                () -> link + " closed (" + cause.label() + ")" + (detail.isEmpty() ? "" : ": " + detail));
        if (link.owner() != null) {
            loop.departures.add(new LoopState.Departure(link, cause));
        }
        if (link.seat != null) {
            // It may never read the farewell. One that says "router full" would have it try again and again.
            Farewell kept = cause.leaveCause() == LeaveCause.TOO_SLOW
                    ? Farewell.TOO_SLOW
                    : farewell == Farewell.ACCESS_DENIED ? farewell : Farewell.NO_SEAT;
            seats.remember(new HeldSeats.Loss(link.seat.secrets, kept, detail));
        }
        Connection connection = link.connection();
        if (connection == null) {
            drop(link);
            return;
        }
        seats.giveUp(link);
        enter(connection, new Closing(lingerDeadline(link)));
        link.setHeartbeat(null); // The last frames need no credit, and will not be sent again.
        link.backlog.release(link.backlog.sent());
        link.backpressure.releaseSenders(loop);
        loop.timed.add(link);
        loop.writeSoon(connection);
        connection.updateReading();
        if (farewell != null && (memory.pool.hasSparePage() || !memory.pool.isCurtailed())) {
            FrameHeader frame = farewell.message(detail).toFrame(link.networkId());
            link.backlog.add(frame.target(link.networkId()).array(), 0, frame.frameSize());
        }
    }

    private PlayerLink newLink(InetSocketAddress address) {
        PlayerLink link = new PlayerLink(address, unseated, reader, loop.now());
        all.add(link);
        return link;
    }

    private void goAway(PlayerLink link, int graceMillis, boolean wasHolding) {
        detach(link);
        link.state = new PlayerLink.Away(
                loop.now(), after(graceMillis), after(limits.get(Limit.HEARTBEAT_TIMEOUT)), wasHolding);
        away++;
        loop.timed.add(link);
    }

    /** Leaves the link's present state: closes its socket, or ends its absence. */
    private void detach(PlayerLink link) {
        if (link.state instanceof Connection connection) {
            Heartbeat heartbeat = link.heartbeat();
            if (heartbeat != null) {
                heartbeat.state.took(connection.routed()); // The socket may end in the middle of its turn.
            }
            enter(connection, Connection.Closed.CLOSED);
        }
        away -= link.away() == null ? 0 : 1;
        link.state = PlayerLink.Ended.ENDED;
    }

    private void forget(PlayerLink link) {
        all.remove(link);
        loop.timed.remove(link);
        seats.giveUp(link);
        charge(link, null);
        link.setHeartbeat(null);
        link.backlog.clear();
        link.backpressure.releaseSenders(loop);
        link.group().size--;
    }

    private void enter(Connection connection, Connection.State next) {
        onProbation -= denialOf(connection) == null ? 0 : 1;
        connection.enter(next);
    }

    private void charge(PlayerLink link, @Nullable InetAddress address) {
        if (link.chargedTo != null) {
            capacity.remove(link.chargedTo);
        }
        if (address != null) {
            capacity.add(address);
        }
        link.chargedTo = address;
    }

    private static ConnectionLimiter.@Nullable Denial denialOf(Connection connection) {
        return connection.state() instanceof Greeting greeting ? greeting.denial() : null;
    }

    private int refusedCount() {
        return all.size() - capacity.count() - onProbation;
    }

    private void closeForStop(PlayerLink link) {
        close(link, CloseCause.ROUTER_STOPPING, "its host or operator closed it");
    }

    private long lingerDeadline(PlayerLink link) {
        long linger = MILLISECONDS.toNanos(limits.get(Limit.LINGER));
        return loop.now() + (stopping || link.owner() == null ? Math.min(linger, BRIEF_LINGER_NANOS) : linger);
    }

    private long after(long millis) {
        return loop.now() + MILLISECONDS.toNanos(millis);
    }
}
