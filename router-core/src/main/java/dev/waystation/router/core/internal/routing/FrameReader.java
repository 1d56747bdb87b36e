package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.MemoryReclaimer;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.session.Departures;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's bytes into frames, one turn at a time. They wait in the connection's pages, so a frame costs only
 * what has arrived of it. Every frame takes effect here, one after another, and that is the order which all members see.
 */
public final class FrameReader {
    /** A fraction of a millisecond. After that much work the others get their turn. */
    private static final int WORK_PER_TURN = 4096;

    /** A frame that is over the limit on payloads. */
    private static final class TooLargeException extends FramingException {
        TooLargeException(String message) {
            super(message);
        }
    }

    private final Window window = new Window();
    private final FrameHeader queuedHeader = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);

    private final LimitsInForce limits;
    private final LoopState loop;
    private final Connections connections;
    private final Departures departures;
    private final MemoryReclaimer reclaimer;
    private final Inflater inflater;
    private final Forwarder forwarder;
    private final Dispatcher dispatcher;
    private final int maxPayload;

    public FrameReader(
            LimitsInForce limits,
            LoopState loop,
            Connections connections,
            Departures departures,
            MemoryReclaimer reclaimer,
            Inflater inflater,
            Forwarder forwarder,
            Dispatcher dispatcher) {
        this.limits = limits;
        this.loop = loop;
        this.connections = connections;
        this.departures = departures;
        this.reclaimer = reclaimer;
        this.inflater = inflater;
        this.forwarder = forwarder;
        this.dispatcher = dispatcher;
        this.maxPayload = (int) limits.get(Limit.MAX_PAYLOAD);
    }

    /**
     * Handles the connection's whole frames, as far as it may go now.
     *
     * @return the size of the frame that it has stopped at, or 0 if not even its length is in
     */
    int handleFrames(Connection connection) {
        loop.resetWork();
        try {
            int size;
            while ((size = nextFrameSize(connection)) > 0 && size <= connection.input.size()) {
                if (!beginFrame(connection)) {
                    return 0;
                }
                if (size < Chunk.MAX_ADDRESSED_BYTES) {
                    window.handleFrames(connection);
                } else {
                    handleLargeFrame(connection);
                }
            }
            CloseCause end = connection.inputEnd();
            if (end != null) {
                close(connection, end, "");
            }
            return size;
        } catch (TooLargeException e) {
            boolean greeted = connection.link().owner() != null;
            close(connection, greeted ? CloseCause.TOO_LARGE : CloseCause.HELLO_TOO_LARGE, e.getMessage());
        } catch (FramingException e) {
            close(connection, CloseCause.FRAMING_ERROR, e.getMessage());
        } finally {
            loop.setSender(null);
        }
        return 0;
    }

    /** What has been put off until no frame is under way happens now. Returns whether the connection may go on. */
    private boolean beginFrame(Connection connection) {
        reclaimer.enforceBudget();
        departures.settle();
        loop.attendTo(connection.link());
        loop.setSender(connection.link());
        return mayGoOn(connection);
    }

    private boolean mayGoOn(Connection connection) {
        if (loop.work() > WORK_PER_TURN) {
            loop.giveTurn(connection.link());
        }
        return connection.isReady();
    }

    private void handleLargeFrame(Connection connection) throws FramingException {
        FrameType kind = checkFields(connection, queuedHeader);
        int size = queuedHeader.frameSize();
        connection.countRouted(size);
        if (!dispatcher.dispatchLarge(connection, kind, queuedHeader)) {
            connection.countRouted(-size);
        }
    }

    /** The header goes to {@link #queuedHeader}. A length is judged as soon as its four bytes are in. */
    private int nextFrameSize(Connection connection) throws FramingException {
        long queued = connection.input.size();
        if (queued < FrameHeader.LENGTH_BYTES) {
            return 0;
        }
        connection.input.peek(0, queuedHeader.array(), (int) Math.min(queued, FrameHeader.BYTES));
        return checkSize(connection, queuedHeader);
    }

    private int checkSize(Connection connection, FrameHeader header) throws FramingException {
        int size = header.checkSize();
        if (size > FrameHeader.maxFrameSize(payloadLimit(connection))) {
            throw tooLarge(connection, size);
        }
        return size;
    }

    private FrameType checkFields(Connection connection, FrameHeader header) throws FramingException {
        FrameType kind = header.checkFields();
        if (header.payloadSize() > payloadLimit(connection)) {
            throw tooLarge(connection, header.payloadSize());
        }
        loop.addWork(1);
        return kind;
    }

    private int payloadLimit(Connection connection) {
        boolean greeted = connection.link().owner() != null;
        return greeted ? maxPayload : (int) Math.min(maxPayload, limits.get(Limit.HELLO_PAYLOAD));
    }

    private TooLargeException tooLarge(Connection connection, int size) {
        return new TooLargeException("a message of " + size + " bytes is over the limit of " + payloadLimit(connection)
                + (connection.link().owner() == null ? " before HELLO" : ""));
    }

    private void close(Connection connection, CloseCause cause, String detail) {
        if (connection.isServed()) {
            connections.close(connection.link(), cause, detail);
        }
    }

    /** A copy of the start of a connection's input, in which small frames lie whole. */
    private final class Window implements Forwarder.Broadcasts {
        private final byte[] bytes = new byte[Chunk.MAX_ADDRESSED_BYTES - 1];
        private final FrameHeader frame = new FrameHeader();
        private @Nullable Connection connection;
        private int largestBroadcast;
        private int at;
        private int end;

        void handleFrames(Connection from) throws FramingException {
            connection = from;
            at = 0;
            end = (int) Math.min(from.input.size(), bytes.length);
            from.input.peek(0, bytes, end);
            do {
                handleNext(from);
            } while (hasWholeFrame(from) && beginFrame(from));
            connection = null;
            from.input.skip(from.isServed() ? at : 0);
        }

        @Override
        public @Nullable FrameHeader nextBroadcast() throws FramingException {
            Connection from = Objects.requireNonNull(connection);
            if (!hasWholeFrame(from) || !isPlainBroadcast() || !mayGoOn(from)) {
                return null;
            }
            checkFields(from, frame);
            pass(from, frame.frameSize());
            return inflater.makePortable(from, frame);
        }

        private void handleNext(Connection from) throws FramingException {
            frame.wrap(bytes, at);
            Player player = Player.of(from.link());
            RouterSession session = player == null ? null : player.session();
            largestBroadcast = session == null ? 0 : session.rules().largestMessage();
            if (player != null && session != null && isPlainBroadcast() && session.trusts(player)) {
                forwarder.forwardAll(player, session, this);
                return;
            }
            FrameType kind = checkFields(from, frame);
            int size = frame.frameSize();
            pass(from, size);
            if (!dispatcher.dispatch(from, kind, frame)) {
                pass(from, -size);
            }
        }

        private boolean isPlainBroadcast() {
            return frame.is(FrameType.SEND_BROADCAST) && frame.payloadSize() <= largestBroadcast;
        }

        private boolean hasWholeFrame(Connection from) throws FramingException {
            return end - at >= FrameHeader.BYTES
                    && from.isServed()
                    && checkSize(from, frame.wrap(bytes, at)) <= end - at;
        }

        private void pass(Connection from, int size) {
            at += size;
            from.countRouted(size);
        }
    }
}
