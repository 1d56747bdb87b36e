package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.RequestLimiter;
import dev.waystation.router.core.internal.handshake.Handshake;
import dev.waystation.router.core.internal.handshake.ResumeHandler;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionRequests;

/** Takes one whole frame with a sound header: undoes its LZ4 as far as is needed, and hands it to whoever acts on it. */
public final class Dispatcher {
    private final LoopState agenda;
    private final Handshake arrivals;
    private final ResumeHandler resumption;
    private final SessionRequests sessions;
    private final Forwarder forwarder;
    private final ControlSender messenger;
    private final RequestLimiter pacing;

    /** For a frame as it is on the wire. */
    private final ScratchBuffer wire;

    /** For the same frame with its payload decoded. */
    private final ScratchBuffer plain;

    public Dispatcher(
            LoopState agenda,
            Handshake arrivals,
            ResumeHandler resumption,
            SessionRequests sessions,
            Forwarder forwarder,
            ControlSender messenger,
            RequestLimiter pacing) {
        this.agenda = agenda;
        this.arrivals = arrivals;
        this.resumption = resumption;
        this.sessions = sessions;
        this.forwarder = forwarder;
        this.messenger = messenger;
        this.pacing = pacing;
        this.wire = new ScratchBuffer(agenda);
        this.plain = new ScratchBuffer(agenda);
    }

    /** Handles a frame that lies in one array, and may overwrite it. */
    void dispatch(Connection connection, FrameType kind, FrameHeader frame) throws FramingException {
        Player player = connection.player;
        int request = frame.request();
        try {
            if (player != null && isGameMessage(kind)) {
                forwarder.forward(player, kind, makePortable(connection, frame));
            } else {
                forwarder.finishBurst();
                serve(connection, kind, frame);
            }
        } catch (RequestRefusedException refusal) {
            messenger.refuse(connection, kind, request, refusal);
        }
    }

    /** Handles and removes the large frame at the start of the connection's input, given a copy of its header. */
    void dispatchLarge(Connection connection, FrameType kind, FrameHeader header) throws FramingException {
        PageChain input = connection.input;
        int size = header.frameSize();
        Player player = connection.player;
        if (player == null || !isGameMessage(kind) || header.isCompressed()) {
            FrameHeader frame = wire.reserve(size);
            input.peek(0, frame.array(), size);
            input.skip(size);
            dispatch(connection, kind, frame);
            return;
        }
        // A plain body stays in the pages that it arrived in, until the last recipient has it.
        if (connection.history != null) {
            int kept = Math.min(header.bodySize(), Lz4Dictionary.WINDOW_BYTES);
            byte[] tail = plain.reserve(kept).array();
            input.peek(size - kept, tail, kept);
            connection.history.append(tail, 0, kept);
        }
        input.skip(FrameHeader.BYTES);
        try {
            forwarder.forward(player, kind, header, input.detach(header.bodySize()));
        } catch (RequestRefusedException refusal) {
            messenger.refuse(connection, kind, header.request(), refusal);
        }
    }

    /** Delivers what the sender's turn has left waiting. */
    void finishTurn() {
        forwarder.finishBurst();
    }

    /** Tells the sessions of those who were closed or went away. That can close others, who are then dealt with too. */
    public void settleDepartures() {
        while (!agenda.departures.isEmpty() || !agenda.absences.isEmpty()) {
            forwarder.finishBurst();
            // The notice is not the sender's doing, and may be for another session, so it holds nobody back.
            Connection sender = agenda.sender;
            agenda.sender = null;
            if (agenda.departures.isEmpty()) {
                resumption.announceAbsence(agenda.absences.remove());
            } else {
                resumption.dismiss(agenda.departures.remove());
            }
            agenda.sender = sender;
        }
    }

    public boolean hasLargeWorkspace() {
        return wire.isLarge() || plain.isLarge();
    }

    public void trimWorkspace() {
        wire.trim();
        plain.trim();
    }

    private static boolean isGameMessage(FrameType kind) {
        return kind == FrameType.SEND_TO || kind == FrameType.SEND_BROADCAST;
    }

    private void serve(Connection connection, FrameType kind, FrameHeader frame) throws FramingException, RequestRefusedException {
        if (connection.player != null) {
            kind.requireGranted(connection.player.features);
        }
        FrameHeader decoded = frame;
        if (frame.isCompressed()) {
            decoded = plain.reserve(FrameHeader.BYTES + frame.payloadSize());
            inflate(connection, frame, decoded);
        }
        remember(connection, decoded);
        PayloadReader payload =
                new PayloadReader(decoded.array(), decoded.offset() + FrameHeader.BYTES, decoded.bodySize());
        int workBefore = agenda.work;
        try {
            if (connection.player != null) {
                sessions.handle(connection.player, kind, decoded, payload);
            } else {
                arrivals.handle(connection, kind, decoded, payload);
            }
        } catch (PayloadException e) {
            throw new RequestRefusedException(ErrorCode.INVALID_MESSAGE, "invalid " + kind + ": " + e.getMessage());
        } finally {
            pacing.chargeRequest(connection, agenda.work - workBefore);
        }
    }

    /**
     * Returns the frame with a body that any recipient can read. That is the body as it came, unless it is a linked block,
     * which means something only on its own connection. A corrupt block fails here, and so costs only its sender.
     */
    private FrameHeader makePortable(Connection connection, FrameHeader frame) throws FramingException {
        if (!frame.isCompressed()) {
            remember(connection, frame);
            return frame;
        }
        int size = frame.payloadSize();
        if (connection.history == null) {
            pacing.chargeInflation(connection, size);
            Lz4Block.check(frame.array(), frame.offset() + FrameHeader.BYTES, frame.bodySize(), size);
            return frame;
        }
        FrameHeader decoded = plain.reserve(FrameHeader.BYTES + size);
        boolean linked = inflate(connection, frame, decoded);
        remember(connection, decoded);
        if (!linked) {
            return frame;
        }
        return size < Lz4Block.WORTH_COMPRESSING_BYTES ? decoded : compress(decoded);
    }

    /** Writes the frame's plain twin, and returns whether its block was linked. */
    private boolean inflate(Connection connection, FrameHeader frame, FrameHeader decoded) throws FramingException {
        int size = frame.payloadSize();
        pacing.chargeInflation(connection, size);
        copyHeader(frame, decoded).plainBody();
        Lz4Dictionary history = connection.history == null ? Lz4Dictionary.NONE : connection.history;
        int block = frame.offset() + FrameHeader.BYTES;
        return Lz4Block.decode(
                frame.array(), block, frame.bodySize(), history, decoded.array(), FrameHeader.BYTES, size);
    }

    private FrameHeader compress(FrameHeader decoded) {
        int size = decoded.payloadSize();
        FrameHeader packed = wire.reserve(FrameHeader.maxFrameSize(size));
        int blockSize = Lz4Block.compress(decoded.array(), FrameHeader.BYTES, size, packed.array(), FrameHeader.BYTES);
        return blockSize < size ? copyHeader(decoded, packed).compressedBody(blockSize) : decoded;
    }

    private static void remember(Connection connection, FrameHeader plainFrame) {
        if (connection.history != null) {
            connection.history.append(
                    plainFrame.array(), plainFrame.offset() + FrameHeader.BYTES, plainFrame.bodySize());
        }
    }

    private static FrameHeader copyHeader(FrameHeader from, FrameHeader to) {
        System.arraycopy(from.array(), from.offset(), to.array(), to.offset(), FrameHeader.BYTES);
        return to;
    }
}
