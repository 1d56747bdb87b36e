package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FlowControl;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.RequestLimiter;
import dev.waystation.router.core.internal.connection.Reservations;
import dev.waystation.router.core.internal.fleet.Fleet;
import dev.waystation.router.core.internal.handshake.AccessKeyAuthenticator;
import dev.waystation.router.core.internal.handshake.Handshake;
import dev.waystation.router.core.internal.handshake.HelloHandler;
import dev.waystation.router.core.internal.handshake.ResumeHandler;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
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
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Drain;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * A whole router, but for its sockets. One thread tells it what has happened and when, then calls {@link #flush} once for
 * all of that; and calls {@link #tick} and {@link #beat} when it asks for them. The same calls always give
 * the same output. Every {@code now} is monotonic, in nanoseconds.
 */
public final class RouterCore {
    /** How often to tick. Every timeout is this precise. */
    public static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final LoopState agenda = new LoopState();
    private final Counters counters = new Counters();
    private final PagePool pool;
    private final Connections connections;
    private final FlowControl flow;
    private final RequestLimiter pacing;
    private final HelloHandler reception;
    private final SessionRequests sessions;
    private final Dispatcher dispatcher;
    private final FrameReader intake;
    private final Reservations seats;
    private final Heartbeats heartbeats;
    private final AccessKeyAuthenticator gate;
    private final Snapshotter handover;
    private final AdminOperations admin;

    /**
     * Makes a router with no connections.
     *
     * @param random chooses session ids, invite codes and other secrets, so it must be unguessable and must not block
     * @throws IllegalArgumentException if the limits do not fit each other
     */
    public RouterCore(RouterIdentity identity, Limits initial, Slab.Source memory, RandomGenerator random, EventLog log) {
        LimitsInForce limits = new LimitsInForce(initial);
        pool = new PagePool(memory, limits.get(Limit.MEMORY));
        connections = new Connections(limits, agenda, pool, counters, log);
        flow = new FlowControl(limits, agenda, pool, connections, counters);
        pacing = new RequestLimiter(limits, agenda, counters);
        ControlSender messenger = new ControlSender(agenda, flow, counters, log);
        seats = new Reservations(random, messenger);
        heartbeats = new Heartbeats(limits, agenda, connections, seats);
        GuessThrottle throttle = new GuessThrottle(limits, agenda, counters);
        gate = new AccessKeyAuthenticator(random, throttle, messenger, counters);
        NetworkIds ids = new NetworkIds();
        reception = new HelloHandler(identity, limits, ids, connections, heartbeats, messenger, counters, log);
        Drain draining = new Drain(connections, seats);
        sessions = new SessionRequests(identity.id(), limits, agenda, random, throttle, draining, messenger, counters, log);
        ResumeHandler resumption = new ResumeHandler(seats, connections, reception, sessions, pacing, counters, log);
        Handshake arrivals = new Handshake(connections, gate, reception, resumption);
        Forwarder forwarder = new Forwarder(agenda, pool, flow, counters);
        dispatcher = new Dispatcher(agenda, arrivals, resumption, sessions, forwarder, messenger, pacing);
        intake = new FrameReader(limits, agenda, connections, flow, dispatcher, heartbeats);
        handover = new Snapshotter(pool, ids, connections, flow, heartbeats, seats, sessions, dispatcher);
        admin = new AdminOperations(limits, connections, sessions, draining, dispatcher, log);
    }

    /**
     * A client has connected. One that is over a quota is told so and closed, like any other. The wildcard address stands
     * for one that is not known yet, and is not judged.
     */
    public Connection accept(ClientTransport transport, InetSocketAddress address, long now) {
        agenda.now = now;
        return connections.accept(transport, address, !seats.isEmpty());
    }

    /**
     * Gives the place of a connection that is still served, and has brought no bytes, to a new one: a handshake has told
     * who the client is, or what carries its frames. The old transport is closed, and the time for HELLO runs on.
     */
    public Connection replace(Connection waiting, ClientTransport transport, InetSocketAddress address, long now) {
        connections.drop(waiting);
        Connection connection = accept(transport, address, now);
        if (connection.isServed() && connection.denial == null) {
            connection.deadline = waiting.deadline;
        }
        return connection;
    }

    /** Closes a connection for what happened outside the core. The detail goes to the log and into the farewell. */
    public void refuse(Connection connection, CloseCause cause, String detail, long now) {
        agenda.now = now;
        connections.close(connection, cause, detail);
    }

    /** False once the connection has been refused, or is closing. */
    public boolean isServed(Connection connection) {
        return connection.isServed();
    }

    /** Bytes have arrived. The buffer is free again when this returns. */
    public void received(Connection connection, ByteBuffer bytes, long now) {
        agenda.now = now;
        counters.add(Counter.BYTES_IN, bytes.remaining());
        intake.receive(connection, bytes);
    }

    /**
     * Bytes can be read, which the core does when it suits it. The flush serves one session after another, so that a
     * session's sockets and pages stay in the processor's cache from its first read to its last write.
     */
    public void readable(Connection connection, Supplier<ByteBuffer> read, long now) {
        RouterSession session = connection.player == null ? null : connection.player.session;
        if (session != null) {
            agenda.readSoon(session, connection, read);
            return;
        }
        agenda.now = now;
        while (readNextSession()) {
            // A join or a list could concern any session, and must not overtake what came before it.
        }
        received(connection, read.get(), now);
    }

    /** No more bytes will arrive. The whole frames before this are still handled. Only the first cause counts. */
    public void inputEnded(Connection connection, CloseCause cause, long now) {
        agenda.now = now;
        if (connection.inputEnd == null) {
            connection.inputEnd = cause;
        }
        if (connection.isServed()) {
            intake.takeTurn(connection);
        }
        agenda.writeSoon(connection);
    }

    /** A transport that was not writable is writable again. */
    public void writable(Connection connection) {
        agenda.writeSoon(connection);
    }

    /**
     * Gives one turn to each connection that has input waiting, and writes to each that has output.
     *
     * @return whether there is more to do. The caller should serve its sockets first, and then flush again
     */
    public boolean flush(long now) {
        agenda.now = now;
        for (int waiting = agenda.turns.size(); waiting > 0; waiting--) {
            intake.resume(agenda.turns.remove());
        }
        while (readNextSession()) {
            write();
        }
        write();
        while (!agenda.nextWrites.isEmpty()) {
            agenda.writes.add(agenda.nextWrites.remove());
        }
        return !agenda.turns.isEmpty() || !agenda.writes.isEmpty();
    }

    private boolean readNextSession() {
        RouterSession session = agenda.busySessions.peek();
        if (session == null) {
            return false;
        }
        for (Connection member; (member = session.takeUnread()) != null; ) {
            Supplier<ByteBuffer> read = member.pendingRead;
            member.pendingRead = null;
            if (read != null && member.wantsInput()) {
                received(member, read.get(), agenda.now);
            }
        }
        agenda.busySessions.remove();
        return true;
    }

    private void write() {
        for (Connection connection; (connection = agenda.writes.poll()) != null; ) {
            connection.awaitingWrite = false;
            flow.write(connection);
        }
    }

    public boolean needsTicks() {
        return !agenda.timed.isEmpty() || dispatcher.hasLargeWorkspace();
    }

    /** Acts on every timeout that is due. */
    public void tick(long now) {
        agenda.now = now;
        for (Connection connection : agenda.timed.toArray(Connection[]::new)) {
            boolean backlogFull = flow.checkDrain(connection);
            boolean slowed = pacing.checkSlowed(connection);
            boolean hasDeadline = connections.checkDeadline(connection);
            if (!backlogFull && !slowed && !hasDeadline) {
                agenda.timed.remove(connection);
            }
        }
        dispatcher.settleDepartures();
        dispatcher.trimWorkspace();
    }

    /** How long until {@link #beat} is due, or a negative number while no client has heartbeats. */
    public long nanosUntilBeat(long now) {
        return heartbeats.nanosUntilBeat(now);
    }

    /** Has the pulses sent that are due, and gives up on clients that have fallen silent. */
    public void beat(long now) {
        agenda.now = now;
        heartbeats.beat();
        dispatcher.settleDepartures();
    }

    /** For one action of the operator's, which a flush must follow. */
    public AdminOperations admin(long now) {
        agenda.now = now;
        return admin;
    }

    /** Makes this a private router, for those who greet it from now on. */
    public void requireAccessKey(AccessKey key) {
        gate.require(key);
    }

    /**
     * Makes this a router of a fleet, after any {@link #restore}. Those who were greeted before see this router alone.
     *
     * @param ownThread is called on any thread. It must later give the task the time, on the core's thread, and then flush
     */
    public void joinFleet(Directory directory, Consumer<LongConsumer> ownThread) {
        Fleet fleet = sessions.joinFleet(
                directory,
                task -> ownThread.accept(now -> {
                    agenda.now = now;
                    task.run();
                    dispatcher.settleDepartures();
                }));
        reception.joinFleet(fleet.home());
    }

    /**
     * Like {@link #stop}, but those whose seats are held are asked to come back, and they and their sessions are handed to
     * the consumer as the records of a {@link SavedState}. The router is stopped even if the consumer throws.
     */
    public SaveSummary stopAndSave(Consumer<byte[]> records, long now) {
        flush(now);
        sessions.directory().ifPresent(Directory::leaveForRestart);
        return handover.save(records);
    }

    /**
     * Takes over what {@link #stopAndSave} gave, before the first client. Every player's grace starts anew.
     *
     * @throws PayloadException if the records make no sense; the router is then as empty as before
     */
    public SaveSummary restore(Iterator<byte[]> records, long now) throws PayloadException {
        agenda.now = now;
        return handover.restore(records);
    }

    /** Closes every connection after its backlog and a farewell. Within about two seconds {@link #isIdle} holds. */
    public void stop(long now) {
        flush(now); // What has arrived already is still routed.
        sessions.directory().ifPresent(Directory::leave);
        connections.stop(connection -> false);
        dispatcher.settleDepartures();
    }

    /** Whether there are no connections, not even closing ones. */
    public boolean isIdle() {
        return connections.count() == 0;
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
        counters.set(Counter.CONNECTIONS, connections.count() - connections.awayCount());
        counters.set(Counter.AWAY, connections.awayCount());
        counters.set(Counter.SESSIONS, sessions.count());
        counters.set(Counter.MEMORY_BYTES, pool.used());
        long members = 0;
        long backlog = 0;
        // Added up here, so that the data path keeps no total.
        for (Connection connection : connections.all()) {
            members += connection.player != null && connection.player.session != null ? 1 : 0;
            backlog += connection.backlog.size();
        }
        counters.set(Counter.MEMBERS, members);
        counters.set(Counter.BACKLOG_BYTES, backlog);
        return counters.snapshot();
    }
}
