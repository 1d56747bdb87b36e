package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FrameWriter;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.datagram.Lanes;
import dev.waystation.router.core.internal.fleet.Fleet;
import dev.waystation.router.core.internal.flow.CreditPolicy;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.flow.LargeFrameQueue;
import dev.waystation.router.core.internal.flow.MemoryReclaimer;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.flow.SlowReaders;
import dev.waystation.router.core.internal.handshake.AccessKeyAuthenticator;
import dev.waystation.router.core.internal.handshake.Handshake;
import dev.waystation.router.core.internal.handshake.HelloHandler;
import dev.waystation.router.core.internal.handshake.ResumeHandler;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.DatagramTransport;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.core.internal.port.SavedState;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.core.internal.restart.Snapshotter;
import dev.waystation.router.core.internal.routing.Dispatcher;
import dev.waystation.router.core.internal.routing.Forwarder;
import dev.waystation.router.core.internal.routing.FrameReader;
import dev.waystation.router.core.internal.routing.Inflater;
import dev.waystation.router.core.internal.routing.InputHandler;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Departures;
import dev.waystation.router.core.internal.session.Drain;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.Seating;
import dev.waystation.router.core.internal.session.SessionRequests;
import dev.waystation.router.core.internal.store.StoreQuota;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A whole router, but for its sockets. It has no thread, clock or randomness of its own, so the same calls always give the
 * same output. Every {@code now} is monotonic, in nanoseconds.
 *
 * <p>One thread drives it, with four kinds of call:
 *
 * <ol>
 *   <li><b>Set it up</b>, before the first client: {@link #restore}, then {@link #joinFleet}, {@link #checkAccountsOn}, {@link
 *       #requireTokens} and {@link #requireAccessKey}.
 *   <li><b>Tell it what happened</b>, in any number and order: {@link #accept}, {@link #received} or {@link #readable},
 *       {@link #inputEnded}, {@link #writable}, or an action through {@link #admin}. None of these writes to a socket.
 *   <li><b>{@link #flush} once</b> after those, and again for as long as it asks, serving the sockets in between. This is
 *       where every {@link ClientTransport} is written to.
 *   <li><b>Ask when to wake it</b> after each flush: {@link #tick} every {@link #TICK_NANOS} while {@link #needsTicks}, and
 *       {@link #beat} after {@link #nanosUntilBeat}. A flush follows each of those too.
 * </ol>
 *
 * <p>It ends with {@link #stop} or {@link #stopAndSave}, and is driven on until {@link #isIdle}.
 *
 * <p>If a call throws, the core has closed the session that it was serving, since that may be half changed. The driver
 * should log the exception and go on.
 */
public final class RouterCore {
    /** How often to tick. Every timeout is this precise. */
    public static final long TICK_NANOS = LoopState.TICK_NANOS;

    private final LoopState loop = new LoopState();
    private final Counters counters = new Counters();
    private final BiConsumer<Connection, IntFunction<ByteBuffer>> reading = this::read;
    private final PagePool pool;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final SlowReaders slowReaders;
    private final FlowControl flow;
    private final RateLimiter limiter;
    private final LargeFrameQueue largeFrames;
    private final MemoryReclaimer reclaimer;
    private final SessionRequests sessions;
    private final Departures departures;
    private final AccessKeyAuthenticator authenticator;
    private final HelloHandler hellos;
    private final Inflater inflater;
    private final InputHandler input;
    private final Lanes lanes;
    private final Snapshotter snapshotter;
    private final AdminOperations admin;
    private final Fleet.Core forFleet;
    private Optional<Directory> directory = Optional.empty();

    /**
     * Makes a router with no connections.
     *
     * @param random chooses session ids, invite codes and other secrets, so it must be unguessable and must not block
     * @throws IllegalArgumentException if the limits do not fit each other
     */
    public RouterCore(
            RouterIdentity identity, Limits initial, Slab.Source slabs, RandomGenerator random, EventLog log) {
        LimitsInForce limits = new LimitsInForce(initial);
        pool = new PagePool(slabs, limits.get(Limit.MEMORY));
        MemoryBudget memory = new MemoryBudget(pool);
        BacklogReader reader = new BacklogReader(slabs);

        HeldSeats seats = new HeldSeats(random);
        connections = new Connections(limits, loop, memory, reader, seats, counters, log);
        heartbeats = new Heartbeats(limits, loop, memory, connections, seats);

        slowReaders = new SlowReaders(limits, loop, memory, connections, counters);
        flow = new FlowControl(loop, connections, new FrameWriter(loop, pool, reader), slowReaders, counters);
        limiter = new RateLimiter(limits, loop, counters);
        largeFrames = new LargeFrameQueue(limits, loop, memory, counters);
        reclaimer = new MemoryReclaimer(loop, memory, connections, slowReaders);

        ControlSender control = new ControlSender(loop, flow, memory, counters, log);
        GuessThrottle throttle = new GuessThrottle(limits, loop, counters);
        NetworkIds ids = new NetworkIds();
        Drain drain = new Drain(connections, seats);
        Seating seating = new Seating(loop, pool, new StoreQuota(limits, memory), connections, seats, drain, control);
        sessions = new SessionRequests(
                identity.id(), limits, loop, random, throttle, connections, seating, control, counters, log);
        departures = new Departures(loop, sessions, ids);
        forFleet = new Fleet.Core(identity.id(), limits, loop, random, throttle, sessions, control, counters);

        authenticator = new AccessKeyAuthenticator(random, throttle, control, counters);
        hellos = new HelloHandler(identity, limits, ids, memory, connections, heartbeats, control, counters, log);
        ResumeHandler resumes =
                new ResumeHandler(seats, connections, hellos, sessions, control, limiter, counters, log);
        Handshake handshake = new Handshake(connections, authenticator, hellos, resumes);

        inflater = new Inflater(loop, limiter);
        Forwarder forwarder = new Forwarder(loop, flow, limiter, counters);
        lanes = new Lanes(limits, loop, memory, connections, flow, limiter, random, counters);
        Dispatcher dispatcher = new Dispatcher(loop, inflater, handshake, sessions, forwarder, lanes, control, limiter);
        FrameReader frames =
                new FrameReader(limits, loop, connections, departures, reclaimer, inflater, forwarder, dispatcher);
        CreditPolicy credit = new CreditPolicy(limits, memory);
        input = new InputHandler(limits, loop, connections, heartbeats, frames, credit, largeFrames, reclaimer);

        snapshotter =
                new Snapshotter(loop, pool, reader, ids, connections, flow, heartbeats, seats, sessions, departures);
        admin = new AdminOperations(
                limits, connections, sessions, drain, () -> directory.ifPresent(Directory::leave), log);
    }

    /**
     * A client has connected. One that is over a quota is told so and closed, like any other. The wildcard address stands
     * for one that is not known yet, and is not judged.
     */
    public Connection accept(ClientTransport transport, InetSocketAddress address, long now) {
        loop.beginCall(now);
        return connections.accept(transport, address);
    }

    /**
     * Gives the place of a connection that is still served, and has brought no bytes, to a new one: a handshake has told
     * who the client is, or what carries its frames. The old transport is closed, and the time for HELLO runs on.
     */
    public Connection replace(Connection waiting, ClientTransport transport, InetSocketAddress address, long now) {
        loop.beginCall(now);
        return connections.replace(waiting, transport, address);
    }

    /** Closes a connection for what happened outside the core. The detail goes to the log and into the farewell. */
    public void refuse(Connection connection, CloseCause cause, String detail, long now) {
        loop.beginCall(now);
        if (connection.isServed()) {
            connections.close(connection.link(), cause, detail);
        }
    }

    /** False once the connection has been refused, or is closing. */
    public boolean isServed(Connection connection) {
        return connection.isServed();
    }

    /** The most that a transport should read for one call of {@link #received}, if it has the choice. */
    public int readLimit(Connection connection) {
        return largeFrames.readLimit(connection);
    }

    /** Bytes have arrived. The buffer is free again when this returns. */
    public void received(Connection connection, ByteBuffer bytes, long now) {
        loop.beginCall(now);
        try {
            receive(connection, bytes);
        } catch (RuntimeException | OutOfMemoryError | AssertionError e) {
            closeSessionInHand();
            throw e;
        }
    }

    /**
     * Bytes can be read, which the core does when it suits it, and no more than it says. The flush serves one session after
     * another, so that a session's sockets and pages stay in the processor's cache from its first read to its last write.
     */
    public void readable(Connection connection, IntFunction<ByteBuffer> read, long now) {
        if (connection.isServed() && !connection.link().group().equals(connections.unseated)) {
            loop.readSoon(connection, read);
            return;
        }
        guarded(now, () -> {
            while (loop.readNextGroup(reading)) {
                // A join or a list could concern any session, and must not overtake what came before it.
            }
            receive(connection, read.apply(largeFrames.readLimit(connection)));
        });
    }

    /** Gives the lane a UDP port, or with null takes it away. Without one, every lane stays on its link. */
    public void serveDatagrams(@Nullable DatagramTransport transport) {
        lanes.setTransport(transport);
    }

    /** A packet has arrived, and may be answered at once. The array is free again when this returns. */
    public void receivedPacket(
            DatagramTransport.Socket socket, InetSocketAddress source, byte[] packet, int size, long now) {
        guarded(now, () -> lanes.onPacket(socket, source, packet, size));
    }

    /** No more bytes will arrive. The whole frames before this are still handled. Only the first cause counts. */
    public void inputEnded(Connection connection, CloseCause cause, long now) {
        connection.endInput(cause);
        loop.writeSoon(connection);
        guarded(now, () -> input.takeTurn(connection));
    }

    /** A transport that was not writable is writable again. */
    public void writable(Connection connection) {
        loop.writeSoon(connection);
    }

    /**
     * Gives one turn to each connection that has input waiting, and writes to each that has output.
     *
     * @return whether there is more to do. The caller should serve its sockets first, and then flush again
     */
    public boolean flush(long now) {
        loop.beginCall(now);
        try {
            for (int waiting = loop.turnCount(); waiting > 0; waiting--) {
                input.resume(loop.nextTurn());
            }
            while (loop.readNextGroup(reading)) {
                write();
            }
            write();
            largeFrames.admit();
            return loop.endPass();
        } catch (RuntimeException | OutOfMemoryError | AssertionError e) {
            closeSessionInHand();
            throw e;
        }
    }

    public boolean needsTicks() {
        return loop.needsTicks()
                || !largeFrames.isEmpty()
                || reclaimer.needsTicks()
                || inflater.needsTicks()
                || lanes.needsTicks();
    }

    /** Acts on every timeout that is due. */
    public void tick(long now) {
        guarded(now, () -> {
            reclaimer.relieve();
            largeFrames.breakDeadlock();
            inflater.trimBuffers();
            loop.startLateWrites();
            lanes.tick();
            for (PlayerLink link : loop.timed.toArray(PlayerLink[]::new)) {
                loop.attendTo(link);
                PlayerLink.Away away = link.away();
                if (away != null) {
                    sessions.checkAbsence(Objects.requireNonNull(Player.of(link)), now - away.since());
                }
                boolean lagging = slowReaders.check(link);
                boolean slowed = limiter.checkSlowed(link);
                if (!connections.checkDeadline(link) && !lagging && !slowed) {
                    loop.timed.remove(link);
                }
            }
        });
    }

    /** How long until {@link #beat} is due, or a negative number while no client has heartbeats. */
    public long nanosUntilBeat(long now) {
        return heartbeats.nanosUntilBeat(now);
    }

    /** Has the pulses sent that are due, and gives up on clients that have fallen silent. */
    public void beat(long now) {
        guarded(now, heartbeats::beat);
    }

    /** For one action of the operator's, which a flush must follow. */
    public AdminOperations admin(long now) {
        guarded(now, departures::settle);
        return admin;
    }

    /** Makes this a private router, for those who greet it from now on. */
    public void requireAccessKey(AccessKey key) {
        authenticator.require(key);
    }

    /** Admits only those whose token the verifier accepts. */
    public void requireTokens(TokenVerifier verifier) {
        sessions.signIns.requireTokens(verifier);
    }

    /**
     * Has signatures and tokens checked by a worker, which must take every task, and not on the core's thread.
     *
     * @param ownThread as for {@link #joinFleet}
     */
    public void checkAccountsOn(Consumer<Runnable> worker, Consumer<LongConsumer> ownThread) {
        sessions.signIns.checkOn(worker, task -> ownThread.accept(now -> guarded(now, task)));
    }

    /**
     * Makes this a router of a fleet, after any {@link #restore}. Those who were greeted before see this router alone.
     *
     * @param ownThread is called on any thread. It must later give the task the time, on the core's thread, and then flush
     */
    public void joinFleet(Directory fleet, Consumer<LongConsumer> ownThread) {
        directory = Optional.of(fleet);
        hellos.joinFleet(Fleet.join(fleet, task -> ownThread.accept(now -> guarded(now, task)), forFleet)
                .home());
    }

    /**
     * Like {@link #stop}, but those whose seats are held are asked to come back, and they and their sessions are handed to
     * the consumer as the records of a {@link SavedState}. The router is stopped even if the consumer throws.
     */
    public SaveSummary stopAndSave(Consumer<byte[]> records, long now) {
        flush(now);
        directory.ifPresent(Directory::leaveForRestart);
        return snapshotter.save(records);
    }

    /**
     * Takes over what {@link #stopAndSave} gave, before the first client. Every player's grace starts anew, and the sessions'
     * clocks skip the downtime.
     *
     * @throws PayloadException if the records make no sense; the router is then as empty as before
     */
    public SaveSummary restore(Iterator<byte[]> records, Duration downtime, long now) throws PayloadException {
        loop.beginCall(now);
        return snapshotter.restore(records, downtime);
    }

    /** Closes every connection after its backlog and a farewell. Within about two seconds {@link #isIdle} holds. */
    public void stop(long now) {
        flush(now); // What has arrived already is still routed.
        directory.ifPresent(Directory::leave);
        connections.stop(link -> false);
        departures.settle();
    }

    /** Whether there are no connections, not even closing ones. */
    public boolean isIdle() {
        return connections.all().isEmpty() && !loop.hasNews();
    }

    /** For counting what happens outside the core, on the same thread. */
    public Counters counters() {
        return counters;
    }

    /** {@link Counter#MEMORY_BYTES}, without the cost of a snapshot. */
    public long memoryInUse() {
        return pool.used();
    }

    public Map<Counter, Long> snapshot() {
        counters.set(Counter.CONNECTIONS, connections.all().size() - connections.awayCount());
        counters.set(Counter.AWAY, connections.awayCount());
        counters.set(Counter.SESSIONS, sessions.count());
        counters.set(Counter.SPECTATORS, sumOverSessions(RouterSession::spectatorCount));
        counters.set(Counter.ACCOUNTS, sumOverSessions(RouterSession::accountCount));
        counters.set(
                Counter.STORE_ENTRIES,
                sumOverSessions(session -> session.store.entries().size()));
        counters.set(Counter.STORE_BYTES, sumOverSessions(session -> session.store.heldBytes()));
        counters.set(Counter.MEMBERS, connections.all().size() - connections.unseated.size());
        counters.set(Counter.MEMORY_BYTES, pool.used());
        counters.set(Counter.UDP_MEMBERS, lanes.countOnUdp());
        // Added up here, so that the data path keeps no total.
        counters.set(
                Counter.BACKLOG_BYTES,
                connections.all().stream()
                        .mapToLong(link -> link.backlog.size())
                        .sum());
        return counters.snapshot();
    }

    private long sumOverSessions(ToLongFunction<RouterSession> measure) {
        return sessions.all().stream().mapToLong(measure).sum();
    }

    private void read(Connection connection, IntFunction<ByteBuffer> read) {
        if (connection.wantsInput()) {
            receive(connection, read.apply(largeFrames.readLimit(connection)));
        }
    }

    private void receive(Connection connection, ByteBuffer bytes) {
        counters.add(Counter.BYTES_IN, bytes.remaining());
        input.receive(connection, bytes);
    }

    private void write() {
        departures.settle();
        lanes.flush();
        reclaimer.enforceBudget();
        for (Connection connection; (connection = loop.nextWrite()) != null; ) {
            flow.write(connection);
        }
    }

    /** For the calls that are off the data path, where a lambda costs nothing that matters. */
    private void guarded(long now, Runnable action) {
        loop.beginCall(now);
        try {
            action.run();
        } catch (RuntimeException | OutOfMemoryError | AssertionError e) {
            closeSessionInHand();
            throw e;
        }
    }

    private void closeSessionInHand() {
        PlayerLink subject = loop.subject();
        if (subject == null) {
            return;
        }
        boolean alone = subject.group().equals(connections.unseated);
        for (PlayerLink link : List.copyOf(connections.all())) {
            if (alone ? link.equals(subject) : link.group().equals(subject.group())) {
                connections.closeAfterFailure(link);
            }
        }
    }
}
