package dev.waystation.router.core.internal.flow;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.FrameReservation;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.Counters;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Lets large frames in, first come first served. A frame may start on any credit, so memory for the whole of it is reserved
 * at its header, and its socket is not read until there is some.
 *
 * <p>The pulses of such a client wait behind its frame, so it cannot acknowledge what it has been sent. If that is the very
 * memory that is needed, it is told to resume: RESUME acknowledges everything, and nothing is lost.
 */
public final class LargeFrameQueue {
    private static final long PATIENCE_NANOS = SECONDS.toNanos(1);
    private static final int MIN_READ_BYTES = 16 * 1024;

    private final LimitsInForce limits;
    private final LoopState loop;
    private final MemoryBudget memory;
    private final Counters counters;

    /** In order of arrival. A link keeps its place through a resume. */
    private final Set<PlayerLink> waiting = new LinkedHashSet<>();

    private long stuckAt;

    public LargeFrameQueue(LimitsInForce limits, LoopState loop, MemoryBudget memory, Counters counters) {
        this.limits = limits;
        this.loop = loop;
        this.memory = memory;
        this.counters = counters;
    }

    /** The most to read at once. When memory is short, little of a large frame may come before it is reserved. */
    public int readLimit(Connection connection) {
        FrameReservation reservation = connection.reservation();
        long backed = Math.max(memory.free() / 4, reservation == null ? 0 : reservation.bytes());
        return (int) Math.min(Integer.MAX_VALUE, Math.max(MIN_READ_BYTES, backed));
    }

    /** After each turn: this much has yet to arrive of the frame that ends at this position. */
    public void update(Connection connection, long frameEnd, long remaining) {
        FrameReservation reservation = connection.reservation();
        if (reservation != null && reservation.frameEnd == frameEnd && remaining > 0) {
            reservation.shrinkTo(remaining);
            return;
        }
        Heartbeat heartbeat = connection.link().heartbeat();
        long covered = heartbeat == null ? connection.routed() : heartbeat.state.creditLimit();
        if (remaining == 0 || frameEnd - covered <= Chunk.MAX_ADDRESSED_BYTES) {
            connection.setReservation(null);
            return;
        }
        // A stock game ends when its send queue fills, so it waits only to let others go first, and reserves nothing.
        reservation = new FrameReservation(memory, frameEnd, heartbeat == null ? 0 : remaining);
        connection.setReservation(reservation);
        if (waiting.isEmpty() && (heartbeat == null || memory.fits(remaining))) {
            grant(connection, reservation);
        } else if (waiting.add(connection.link())) {
            counters.increment(Counter.SLOWED_MEMORY);
            stuckAt = waiting.size() == 1 ? loop.now() + PATIENCE_NANOS : stuckAt;
        }
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Lets in as many as there is room for now. */
    public void admit() {
        memory.setAwaited(0);
        if (waiting.isEmpty()) {
            return;
        }
        for (Iterator<PlayerLink> line = waiting.iterator(); line.hasNext(); ) {
            PlayerLink link = line.next();
            Connection connection = link.connection();
            FrameReservation reservation = connection == null ? null : connection.reservation();
            if (connection == null || reservation == null || reservation.isGranted()) {
                // One that has just resumed sends its frame again in a moment.
                if (!link.takesDeliveries()
                        || loop.hasPassed(stuckAt + limits.minimumRate().stallNanos())) {
                    line.remove();
                }
            } else if (reservation.bytes() == 0 || memory.fits(reservation.bytes())) {
                line.remove();
                grant(connection, reservation);
                connection.updateReading();
                stuckAt = loop.now() + PATIENCE_NANOS;
            } else {
                memory.setAwaited(reservation.bytes());
                return;
            }
        }
    }

    /** For each tick. Frees what those who wait cannot acknowledge, if nobody has been let in for a while. */
    public void breakDeadlock() {
        if (!loop.hasPassed(stuckAt)) {
            return;
        }
        long harmless = memory.pool.budget() / 16 / Math.max(1, waiting.size());
        for (PlayerLink link : waiting) {
            Connection connection = link.connection();
            Heartbeat heartbeat = link.heartbeat();
            if (connection != null
                    && heartbeat != null
                    && heartbeat.hasSentAllCleared()
                    && (link.backpressure.isHolding() || link.backlog.heldBytes() > harmless)) {
                askToResume(connection, heartbeat);
            }
        }
    }

    private void askToResume(Connection connection, Heartbeat heartbeat) {
        FrameReservation reservation = connection.reservation();
        if (reservation != null && !reservation.isGranted() && !reservation.isAskedToResume()) {
            reservation.markAskedToResume();
            if (connection.link().seat() != null) {
                heartbeat.state.signOff();
            }
            loop.writeSoon(connection);
        }
    }

    private void grant(Connection connection, FrameReservation reservation) {
        reservation.grant();
        connection.restartInputClock(limits.minimumRate(), loop.now());
    }
}
