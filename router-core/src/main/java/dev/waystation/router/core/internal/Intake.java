package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.FramingException;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's bytes into frames, one turn at a time. Whole frames are handled where they lie. What is left over
 * goes into the connection's pages, so a frame costs only what has arrived of it.
 */
final class Intake {
    private static final int WINDOW_BYTES = 64 * 1024;

    /** A fraction of a millisecond. After that much work the others get their turn. */
    private static final int WORK_PER_TURN = 4096;

    private final byte[] window = new byte[WINDOW_BYTES];
    private final FrameHeader inWindow = new FrameHeader();
    private final FrameHeader queuedHeader = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
    private final Agenda agenda;
    private final Connections connections;
    private final FlowControl flow;
    private final Dispatcher dispatcher;
    private final int helloPayload;
    private final int maxPayload;

    Intake(Limits limits, Agenda agenda, Connections connections, FlowControl flow, Dispatcher dispatcher) {
        this.agenda = agenda;
        this.connections = connections;
        this.flow = flow;
        this.dispatcher = dispatcher;
        this.maxPayload = (int) limits.get(Limit.MAX_PAYLOAD);
        this.helloPayload = (int) Math.min(maxPayload, limits.get(Limit.HELLO_PAYLOAD));
    }

    /** Handles what is queued and what has just arrived, as far as the connection may go now, and queues the rest. */
    void takeTurn(Connection connection, @Nullable ByteBuffer arrived) {
        agenda.sender = connection;
        agenda.work = 0;
        try {
            if (arrived != null) {
                take(connection, arrived);
            }
            handleQueued(connection);
        } catch (FramingException e) {
            connections.close(connection, CloseCause.FRAMING_ERROR, e.getMessage());
        } finally {
            agenda.sender = null;
        }
        flow.enforceBudget();
        dispatcher.settleDepartures();
        connection.updateReading();
    }

    private void take(Connection connection, ByteBuffer arrived) throws FramingException {
        if (connection.input.isEmpty() && connection.isReady()) {
            int count = Math.min(arrived.remaining(), WINDOW_BYTES);
            arrived.get(arrived.position(), window, 0, count);
            int handled = handleInWindow(connection, count);
            arrived.position(arrived.position() + handled);
        }
        if (connection.isServed()) {
            connection.input.append(arrived);
        }
    }

    private int handleInWindow(Connection connection, int end) throws FramingException {
        int at = 0;
        while (end - at >= FrameHeader.BYTES && connection.isReady()) {
            int size = inWindow.wrap(window, at).checkSize();
            if (size > end - at || !admitsFrame(connection, size)) {
                break;
            }
            Kind kind = inWindow.checkFields();
            if (admitsPayload(connection, inWindow.payloadSize())) {
                dispatcher.dispatch(connection, kind, inWindow);
                afterFrame(connection);
            }
            at += size;
        }
        return at;
    }

    private void handleQueued(Connection connection) throws FramingException {
        while (hasWholeFrame(connection)) {
            if (connection.isPaused()) {
                return;
            }
            Kind kind = queuedHeader.checkFields();
            if (admitsPayload(connection, queuedHeader.payloadSize())) {
                dispatcher.dispatchQueued(connection, kind, queuedHeader);
                afterFrame(connection);
            }
        }
        if (connection.inputEnd != null) {
            connections.close(connection, connection.inputEnd, "");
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
        return connection.player == null ? helloPayload : maxPayload;
    }

    private boolean closeAsTooLarge(Connection connection, int size) {
        boolean greeted = connection.player != null;
        connections.close(
                connection,
                greeted ? CloseCause.TOO_LARGE : CloseCause.HELLO_TOO_LARGE,
                "a message of %d bytes is over the limit of %d%s"
                        .formatted(size, payloadLimit(connection), greeted ? "" : " before HELLO"));
        return false;
    }
}
