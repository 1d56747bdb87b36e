package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.fleet.Fleet;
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
import dev.waystation.router.core.internal.session.Player;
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

    private final BiConsumer<Connection, IntFunction<ByteBuffer>> reading = this::read;
    private final CoreParts parts;
    private final LoopState loop;
    private Optional<Directory> directory = Optional.empty();

    /**
     * Makes a router with no connections.
     *
     * @param random chooses session ids, invite codes and other secrets, so it must be unguessable and must not block
     * @throws IllegalArgumentException if the limits do not fit each other
     */
    public RouterCore(
            RouterIdentity identity, Limits initial, Slab.Source slabs, RandomGenerator random, EventLog log) {
        parts = new CoreParts(identity, initial, slabs, random, log, () -> directory.ifPresent(Directory::leave));
        loop = parts.loop;
    }

    /**
     * A client has connected. One that is over a quota is told so and closed, like any other. The wildcard address stands
     * for one that is not known yet, and is not judged.
     */
    public Connection accept(ClientTransport transport, InetSocketAddress address, long now) {
        loop.beginCall(now);
        return parts.connections.accept(transport, address);
    }

    /**
     * Gives the place of a connection that is still served, and has brought no bytes, to a new one: a handshake has told
     * who the client is, or what carries its frames. The old transport is closed, and the time for HELLO runs on.
     */
    public Connection replace(Connection waiting, ClientTransport transport, InetSocketAddress address, long now) {
        loop.beginCall(now);
        return parts.connections.replace(waiting, transport, address);
    }

    /** Closes a connection for what happened outside the core. The detail goes to the log and into the farewell. */
    public void refuse(Connection connection, CloseCause cause, String detail, long now) {
        loop.beginCall(now);
        if (connection.isServed()) {
            parts.connections.close(connection.link(), cause, detail);
        }
    }

    /** False once the connection has been refused, or is closing. */
    public boolean isServed(Connection connection) {
        return connection.isServed();
    }

    /** The most that a transport should read for one call of {@link #received}, if it has the choice. */
    public int readLimit(Connection connection) {
        return parts.largeFrames.readLimit(connection);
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
        if (connection.isServed() && !connection.link().group().equals(parts.connections.unseated)) {
            loop.readSoon(connection, read);
            return;
        }
        guarded(now, () -> {
            while (loop.readNextGroup(reading)) {
                // A join or a list could concern any session, and must not overtake what came before it.
            }
            receive(connection, read.apply(parts.largeFrames.readLimit(connection)));
        });
    }

    /** Gives the lane a UDP port, or with null takes it away. Without one, every lane stays on its link. */
    public void serveDatagrams(@Nullable DatagramTransport transport) {
        parts.lanes.setTransport(transport);
    }

    /** A packet has arrived, and may be answered at once. The array is free again when this returns. */
    public void receivedPacket(
            DatagramTransport.Socket socket, InetSocketAddress source, byte[] packet, int size, long now) {
        guarded(now, () -> parts.lanes.onPacket(socket, source, packet, size));
    }

    /** No more bytes will arrive. The whole frames before this are still handled. Only the first cause counts. */
    public void inputEnded(Connection connection, CloseCause cause, long now) {
        connection.endInput(cause);
        loop.writeSoon(connection);
        guarded(now, () -> parts.input.takeTurn(connection));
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
                parts.input.resume(loop.nextTurn());
            }
            while (loop.readNextGroup(reading)) {
                write();
            }
            write();
            parts.largeFrames.admit();
            return loop.endPass();
        } catch (RuntimeException | OutOfMemoryError | AssertionError e) {
            closeSessionInHand();
            throw e;
        }
    }

    public boolean needsTicks() {
        return loop.needsTicks()
                || !parts.largeFrames.isEmpty()
                || parts.reclaimer.needsTicks()
                || parts.inflater.needsTicks()
                || parts.lanes.needsTicks()
                || parts.sessions.journals.needsTicks()
                || parts.recoveries.needsTicks();
    }

    /** Acts on every timeout that is due. */
    public void tick(long now) {
        guarded(now, () -> {
            parts.reclaimer.relieve();
            parts.largeFrames.breakDeadlock();
            parts.inflater.trimBuffers();
            loop.startLateWrites();
            parts.lanes.tick();
            parts.departures.settle();
            parts.sessions.journals.tick(parts.sessions.registry);
            parts.recoveries.tick();
            for (PlayerLink link : loop.timed.toArray(PlayerLink[]::new)) {
                loop.attendTo(link);
                PlayerLink.Away away = link.away();
                if (away != null) {
                    parts.sessions.checkAbsence(Objects.requireNonNull(Player.of(link)), now - away.since());
                }
                boolean lagging = parts.slowReaders.check(link);
                boolean slowed = parts.limiter.checkSlowed(link);
                if (!parts.connections.checkDeadline(link) && !lagging && !slowed) {
                    loop.timed.remove(link);
                }
            }
        });
    }

    /** How long until {@link #beat} is due, or a negative number while no client has heartbeats. */
    public long nanosUntilBeat(long now) {
        return parts.heartbeats.nanosUntilBeat(now);
    }

    /** Has the pulses sent that are due, and gives up on clients that have fallen silent. */
    public void beat(long now) {
        guarded(now, parts.heartbeats::beat);
    }

    /** For one action of the operator's, which a flush must follow. */
    public AdminOperations admin(long now) {
        guarded(now, parts.departures::settle);
        return parts.admin;
    }

    /** Makes this a private router, for those who greet it from now on. */
    public void requireAccessKey(AccessKey key) {
        parts.authenticator.require(key);
    }

    /** Admits only those whose token the verifier accepts. */
    public void requireTokens(TokenVerifier verifier) {
        parts.sessions.signIns.requireTokens(verifier);
    }

    /**
     * Has signatures and tokens checked by a worker, which must take every task, and not on the core's thread.
     *
     * @param ownThread as for {@link #joinFleet}
     */
    public void checkAccountsOn(Consumer<Runnable> worker, Consumer<LongConsumer> ownThread) {
        parts.sessions.signIns.checkOn(worker, task -> ownThread.accept(now -> guarded(now, task)));
    }

    /**
     * Makes this a router of a fleet, after any {@link #restore}. Those who were greeted before see this router alone.
     *
     * @param ownThread is called on any thread. It must later give the task the time, on the core's thread, and then flush
     */
    public void joinFleet(Directory fleet, Consumer<LongConsumer> ownThread) {
        directory = Optional.of(fleet);
        parts.hellos.joinFleet(Fleet.join(fleet, task -> ownThread.accept(now -> guarded(now, task)), parts.forFleet)
                .home());
    }

    /**
     * Like {@link #stop}, but those whose seats are held are asked to come back, and they and their sessions are handed to
     * the consumer as the records of a {@link SavedState}. The router is stopped even if the consumer throws.
     */
    public SaveSummary stopAndSave(Consumer<byte[]> records, long now) {
        flush(now);
        directory.ifPresent(Directory::leaveForRestart);
        return parts.snapshotter.save(records);
    }

    /**
     * Takes over what {@link #stopAndSave} gave, before the first client. Every player's grace starts anew, and the sessions'
     * clocks skip the downtime.
     *
     * @throws PayloadException if the records make no sense; the router is then as empty as before
     */
    public SaveSummary restore(Iterator<byte[]> records, Duration downtime, long now) throws PayloadException {
        loop.beginCall(now);
        return parts.snapshotter.restore(records, downtime);
    }

    /** Closes every connection after its backlog and a farewell. Within about two seconds {@link #isIdle} holds. */
    public void stop(long now) {
        flush(now); // What has arrived already is still routed.
        directory.ifPresent(Directory::leave);
        parts.sessions.journals.moveAll();
        parts.connections.stop(link -> false);
        parts.departures.settle();
    }

    /** Whether there are no connections, not even closing ones. */
    public boolean isIdle() {
        return parts.connections.all().isEmpty() && !loop.hasNews();
    }

    /** For counting what happens outside the core, on the same thread. */
    public Counters counters() {
        return parts.counters;
    }

    /** {@link Counter#MEMORY_BYTES}, without the cost of a snapshot. */
    public long memoryInUse() {
        return parts.pool.used();
    }

    public Map<Counter, Long> snapshot() {
        return parts.snapshot();
    }

    private void read(Connection connection, IntFunction<ByteBuffer> read) {
        if (connection.wantsInput()) {
            receive(connection, read.apply(parts.largeFrames.readLimit(connection)));
        }
    }

    private void receive(Connection connection, ByteBuffer bytes) {
        parts.counters.add(Counter.BYTES_IN, bytes.remaining());
        parts.input.receive(connection, bytes);
    }

    private void write() {
        parts.departures.settle();
        parts.lanes.flush();
        parts.reclaimer.enforceBudget();
        for (Connection connection; (connection = loop.nextWrite()) != null; ) {
            parts.flow.write(connection);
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
        boolean alone = subject.group().equals(parts.connections.unseated);
        for (PlayerLink link : List.copyOf(parts.connections.all())) {
            if (alone ? link.equals(subject) : link.group().equals(subject.group())) {
                parts.connections.closeAfterFailure(link);
            }
        }
    }
}
