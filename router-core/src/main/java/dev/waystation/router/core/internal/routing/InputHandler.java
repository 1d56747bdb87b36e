package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.HeartbeatFilter;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.CreditPolicy;
import dev.waystation.router.core.internal.flow.LargeFrameQueue;
import dev.waystation.router.core.internal.flow.MemoryReclaimer;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.PagedDictionary;
import dev.waystation.router.core.internal.port.CloseCause;
import java.nio.ByteBuffer;

/** Takes in what a socket delivers, gives its connection a turn, and then settles what it may send next. */
public final class InputHandler {
    private final LimitsInForce limits;
    private final LoopState loop;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final FrameReader reader;
    private final CreditPolicy credit;
    private final LargeFrameQueue largeFrames;
    private final MemoryReclaimer reclaimer;

    public InputHandler(
            LimitsInForce limits,
            LoopState loop,
            Connections connections,
            Heartbeats heartbeats,
            FrameReader reader,
            CreditPolicy credit,
            LargeFrameQueue largeFrames,
            MemoryReclaimer reclaimer) {
        this.limits = limits;
        this.loop = loop;
        this.connections = connections;
        this.heartbeats = heartbeats;
        this.reader = reader;
        this.credit = credit;
        this.largeFrames = largeFrames;
        this.reclaimer = reclaimer;
    }

    public void receive(Connection connection, ByteBuffer bytes) {
        if (!connection.isServed()) {
            return;
        }
        loop.attendTo(connection.link());
        PagedDictionary history = connection.history();
        if (history != null) {
            history.prefetch(bytes.remaining());
        }
        connection.countArrival(limits.minimumRate(), bytes.remaining(), loop.now());
        HeartbeatFilter filter = connection.filter();
        if (filter == null) {
            connection.input.append(bytes);
            takeTurn(connection);
        } else {
            filterAndTakeTurn(connection, filter, bytes);
        }
    }

    /** Goes on after a pause, which was not the client's slowness. */
    public void resume(Connection connection) {
        connection.restartInputClock(limits.minimumRate(), loop.now());
        takeTurn(connection);
    }

    public void takeTurn(Connection connection) {
        if (!connection.isServed()) {
            return;
        }
        loop.attendTo(connection.link());
        int unfinished = reader.handleFrames(connection);
        reclaimer.enforceBudget();
        if (connection.isServed()) {
            Heartbeat heartbeat = connection.link().heartbeat();
            if (heartbeat == null) {
                long remaining = Math.max(0, unfinished - connection.input.size());
                largeFrames.update(connection, connection.routed() + unfinished, remaining);
            } else {
                acknowledge(connection, heartbeat);
            }
        }
        connection.updateReading();
    }

    private void acknowledge(Connection connection, Heartbeat heartbeat) {
        heartbeat.state.took(connection.routed());
        credit.renew(connection.link(), heartbeat);
        if (heartbeat.state.owesPulse(false)) {
            loop.writeSoon(connection);
        }
        HeartbeatFilter filter = connection.filter();
        if (filter == null) {
            startFiltering(connection, heartbeat);
        } else {
            largeFrames.update(connection, filter.frameEnd(), filter.remaining());
        }
    }

    /** For a connection that has just got heartbeats. What came behind its greeting goes through the filter too. */
    private void startFiltering(Connection connection, Heartbeat heartbeat) {
        byte[] waiting = new byte[(int) connection.input.size()];
        if (waiting.length > 0) {
            connection.input.peek(0, waiting, waiting.length);
            connection.input.clear();
        }
        filterAndTakeTurn(connection, connection.startFiltering(heartbeat), ByteBuffer.wrap(waiting));
    }

    private void filterAndTakeTurn(Connection connection, HeartbeatFilter filter, ByteBuffer bytes) {
        try {
            filter.sift(bytes, connection, heartbeats);
            takeTurn(connection);
        } catch (FramingException e) {
            takeTurn(connection);
            if (connection.isServed()) {
                connections.close(connection.link(), CloseCause.FRAMING_ERROR, e.getMessage());
            }
        }
    }
}
