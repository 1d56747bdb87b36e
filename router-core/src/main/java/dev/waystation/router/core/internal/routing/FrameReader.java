package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FlowControl;
import dev.waystation.router.core.internal.connection.HeartbeatFilter;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.SharedBody;
import dev.waystation.router.core.internal.port.CloseCause;
import java.nio.ByteBuffer;

/**
 * Cuts a connection's bytes into frames, one turn at a time. They wait in the connection's pages, so a frame costs only
 * what has arrived of it.
 */
public final class FrameReader {
    /** A fraction of a millisecond. After that much work the others get their turn. */
    private static final int WORK_PER_TURN = 4096;

    /** Holds any frame whose body is too small to be shared. */
    private final byte[] window = new byte[FrameHeader.BYTES + SharedBody.MIN_BYTES - 1];

    private final FrameHeader inWindow = new FrameHeader();
    private final FrameHeader queuedHeader = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
    private final LoopState agenda;
    private final Connections connections;
    private final FlowControl flow;
    private final Dispatcher dispatcher;
    private final Heartbeats heartbeats;
    private final LimitsInForce limits;
    private final int maxPayload;

    public FrameReader(
            LimitsInForce limits,
            LoopState agenda,
            Connections connections,
            FlowControl flow,
            Dispatcher dispatcher,
            Heartbeats heartbeats) {
        this.agenda = agenda;
        this.connections = connections;
        this.flow = flow;
        this.dispatcher = dispatcher;
        this.heartbeats = heartbeats;
        this.limits = limits;
        this.maxPayload = (int) limits.get(Limit.MAX_PAYLOAD);
    }

    public void receive(Connection connection, ByteBuffer bytes) {
        if (connection.isServed()) {
            if (connection.history != null) {
                connection.history.prefetch(bytes.remaining());
            }
            connection.inputStallsAt = connection.input.isEmpty()
                    ? limits.minimumRate().start(agenda.now)
                    : limits.minimumRate().extend(connection.inputStallsAt, bytes.remaining(), agenda.now);
            if (connection.sieve == null) {
                connection.input.append(bytes);
                takeTurn(connection);
            } else {
                sift(connection, connection.sieve, bytes);
            }
        }
    }

    private void sift(Connection connection, HeartbeatFilter sieve, ByteBuffer bytes) {
        try {
            sieve.sift(bytes, connection, heartbeats);
            takeTurn(connection);
        } catch (FramingException e) {
            takeTurn(connection);
            connections.close(connection, CloseCause.FRAMING_ERROR, e.getMessage());
            dispatcher.settleDepartures();
        }
    }

    /** For a connection that has just got heartbeats. What came behind its greeting goes through the sieve too. */
    private void startSifting(Connection connection, PlayerLink line) {
        byte[] waiting = new byte[(int) connection.input.size()];
        if (waiting.length > 0) {
            connection.input.peek(0, waiting, waiting.length);
            connection.input.clear();
        }
        connection.sieve = new HeartbeatFilter(line, connection.routed);
        sift(connection, connection.sieve, ByteBuffer.wrap(waiting));
    }

    /** Goes on after a pause, which was not the client's slowness. */
    public void resume(Connection connection) {
        connection.awaitingTurn = false;
        connection.inputStallsAt = limits.minimumRate().start(agenda.now);
        takeTurn(connection);
    }

    /** Handles the connection's whole frames, as far as it may go now. */
    public void takeTurn(Connection connection) {
        agenda.sender = connection;
        agenda.work = 0;
        try {
            handleFrames(connection);
        } catch (FramingException e) {
            close(connection, CloseCause.FRAMING_ERROR, e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            // Its frame may have been half handled, and must not be tried again.
            connections.close(connection, CloseCause.FAILED, "the router failed to handle its frame");
            throw e;
        } finally {
            dispatcher.finishTurn();
            agenda.sender = null;
        }
        flow.enforceBudget();
        dispatcher.settleDepartures();
        connection.updateReading();
        if (connection.line != null) {
            acknowledge(connection, connection.line);
        }
    }

    private void acknowledge(Connection connection, PlayerLink line) {
        line.lifeline.took(connection.routed);
        if (line.lifeline.owesPulse(false)) {
            agenda.writeSoon(connection);
        }
        if (connection.sieve == null && connection.isServed()) {
            startSifting(connection, line);
        }
    }

    private void handleFrames(Connection connection) throws FramingException {
        while (hasWholeFrame(connection)) {
            if (connection.isPaused()) {
                return;
            }
            if (queuedHeader.frameSize() <= window.length) {
                handleSmallFrames(connection);
            } else {
                handleLargeFrame(connection);
            }
        }
        if (connection.inputEnd != null) {
            close(connection, connection.inputEnd, "");
        }
    }

    private void handleSmallFrames(Connection connection) throws FramingException {
        int end = (int) Math.min(connection.input.size(), window.length);
        connection.input.peek(0, window, end);
        int at = 0;
        while (end - at >= FrameHeader.BYTES && connection.isReady()) {
            int size = inWindow.wrap(window, at).checkSize();
            if (size > end - at || !admitsFrame(connection, size)) {
                break;
            }
            FrameType kind = inWindow.checkFields();
            if (admitsPayload(connection, inWindow.payloadSize())) {
                connection.routed += size;
                dispatcher.dispatch(connection, kind, inWindow);
                afterFrame(connection);
            }
            at += size;
        }
        if (connection.isServed()) {
            connection.input.skip(at);
        }
    }

    private void handleLargeFrame(Connection connection) throws FramingException {
        FrameType kind = queuedHeader.checkFields();
        if (admitsPayload(connection, queuedHeader.payloadSize())) {
            connection.routed += queuedHeader.frameSize();
            dispatcher.dispatchLarge(connection, kind, queuedHeader);
            afterFrame(connection);
        }
    }

    /** If so, its header is in {@link #queuedHeader}. A length is judged as soon as its four bytes are in. */
    private boolean hasWholeFrame(Connection connection) throws FramingException {
        long queued = connection.input.size();
        if (queued < FrameHeader.LENGTH_BYTES) {
            return false;
        }
        connection.input.peek(0, queuedHeader.array(), (int) Math.min(queued, FrameHeader.BYTES));
        int size = queuedHeader.checkSize();
        return admitsFrame(connection, size) && size <= queued;
    }

    private void afterFrame(Connection connection) {
        dispatcher.settleDepartures();
        if (++agenda.work > WORK_PER_TURN) {
            agenda.giveTurn(connection);
        }
    }

    private boolean admitsFrame(Connection connection, int size) {
        return size <= FrameHeader.maxFrameSize(payloadLimit(connection)) || closeAsTooLarge(connection, size);
    }

    private boolean admitsPayload(Connection connection, int size) {
        return size <= payloadLimit(connection) || closeAsTooLarge(connection, size);
    }

    private int payloadLimit(Connection connection) {
        return connection.player == null ? (int) Math.min(maxPayload, limits.get(Limit.HELLO_PAYLOAD)) : maxPayload;
    }

    /** The frames before the end take effect, and their answers go ahead of the farewell. */
    private void close(Connection connection, CloseCause cause, String detail) {
        dispatcher.finishTurn();
        connections.close(connection, cause, detail);
    }

    private boolean closeAsTooLarge(Connection connection, int size) {
        boolean greeted = connection.player != null;
        close(
                connection,
                greeted ? CloseCause.TOO_LARGE : CloseCause.HELLO_TOO_LARGE,
                "a message of %d bytes is over the limit of %d%s"
                        .formatted(size, payloadLimit(connection), greeted ? "" : " before HELLO"));
        return false;
    }
}
