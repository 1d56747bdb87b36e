package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.CloseCause;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;

/** Keeps the links beating, acts on their pulses, and notices those that fall silent. */
public final class Heartbeats implements HeartbeatFilter.Handler {
    private final LoopState loop;
    private final MemoryBudget memory;
    private final Connections connections;
    private final HeldSeats seats;
    private final int maxUnacknowledged;
    private final int timeoutMillis;

    /** All beat at the same pace, so the next one to beat is always first. */
    private final Queue<Heartbeat> beating = new ArrayDeque<>();

    public Heartbeats(
            LimitsInForce limits, LoopState loop, MemoryBudget memory, Connections connections, HeldSeats seats) {
        this.loop = loop;
        this.memory = memory;
        this.connections = connections;
        this.seats = seats;
        // With one more frame this is still within the backlog, so a client that never acknowledges is seen as not
        // reading.
        this.maxUnacknowledged = (int) Math.min(LinkState.MAX_WINDOW, limits.get(Limit.BACKLOG) / 2);
        this.timeoutMillis = (int) limits.get(Limit.HEARTBEAT_TIMEOUT);
    }

    /** Starts the counts of a link at 0, from the next frame in each direction. */
    public void open(Connection connection, boolean resumable) {
        PlayerLink link = connection.link();
        link.backlog.moveEndTo(0);
        connection.attachTo(link, start(link, newState(), resumable));
    }

    /** Goes on with a link of a saved state, whose log starts at this position. */
    public void restore(PlayerLink link, long taken, long logStart) {
        LinkState state = newState();
        state.startAt(taken, Math.max(0, logStart));
        link.backlog.moveEndTo(logStart);
        start(link, state, true);
    }

    @Override
    public void onPulse(Connection connection, FrameHeader pulse) throws FramingException {
        PlayerLink link = connection.link();
        Heartbeat heartbeat = Objects.requireNonNull(link.heartbeat());
        Backlog backlog = link.backlog;
        heartbeat.state.readPulse(
                pulse, pulse.array(), pulse.offset() + FrameHeader.BYTES, backlog.sent(), loop.clock());
        if (heartbeat.state.acknowledged() > backlog.start()) {
            backlog.release(heartbeat.state.acknowledged());
        }
        if (LinkState.isLast(pulse)) {
            heartbeat.signedOff = true;
            seats.giveUp(link);
        }
        loop.writeSoon(connection);
    }

    /** Negative if no link has heartbeats. */
    public long nanosUntilBeat(long now) {
        Heartbeat next = beating.peek();
        return next == null ? -1 : Math.max(LoopState.TICK_NANOS, next.nextBeatAt - now);
    }

    public void beat() {
        for (Heartbeat next; (next = beating.peek()) != null && loop.hasPassed(next.nextBeatAt); ) {
            beating.remove();
            if (next.equals(next.link.heartbeat())) {
                schedule(next);
                loop.attendTo(next.link);
                beat(next, next.link);
            }
        }
    }

    private void beat(Heartbeat heartbeat, PlayerLink link) {
        Connection connection = link.connection();
        if (connection != null && cannotBeHeard(connection)) {
            heartbeat.state.heard();
        }
        boolean alive = heartbeat.beat();
        if (connection == null) {
            if (!alive) {
                loop.noteAbsence(
                        link); // After a restart everybody is away. Only those who are slow to return are news.
            }
        } else if (!alive) {
            String waited = Limit.HEARTBEAT_TIMEOUT.format(timeoutMillis);
            connections.close(link, CloseCause.SILENT, "nothing came from this client for " + waited);
        } else if (heartbeat.state.owesPulse(false)) {
            loop.writeSoon(connection);
        }
    }

    /** Its output has ended while its last frames still wait, or the router has stopped reading it. */
    private static boolean cannotBeHeard(Connection connection) {
        FrameReservation reservation = connection.reservation();
        return connection.inputEnd() != null
                || (reservation != null && !reservation.isGranted() && !reservation.isAskedToResume());
    }

    private LinkState newState() {
        LinkState state = new LinkState(LinkState.FIRST_CREDIT, maxUnacknowledged);
        state.setTimeoutMillis(timeoutMillis);
        return state;
    }

    private Heartbeat start(PlayerLink link, LinkState state, boolean resumable) {
        Heartbeat heartbeat = new Heartbeat(link, state, resumable, memory);
        link.setHeartbeat(heartbeat);
        schedule(heartbeat);
        return heartbeat;
    }

    private void schedule(Heartbeat heartbeat) {
        heartbeat.nextBeatAt = loop.now() + heartbeat.state.beatNanos();
        beating.add(heartbeat);
    }
}
