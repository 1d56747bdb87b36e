package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.datagram.Lanes;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.handshake.Handshake;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.recovery.Recoveries;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Journal;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import org.jspecify.annotations.Nullable;

/** Takes one whole frame with a sound header, and hands it to whoever acts on it. */
public final class Dispatcher {
    private final LoopState loop;
    private final Inflater inflater;
    private final Handshake handshake;
    private final SessionRequests sessions;
    private final Forwarder forwarder;
    private final Lanes lanes;
    private final Recoveries recoveries;
    private final ControlSender control;
    private final RateLimiter limiter;

    public Dispatcher(
            LoopState loop,
            Inflater inflater,
            Handshake handshake,
            SessionRequests sessions,
            Forwarder forwarder,
            Lanes lanes,
            Recoveries recoveries,
            ControlSender control,
            RateLimiter limiter) {
        this.recoveries = recoveries;
        this.loop = loop;
        this.inflater = inflater;
        this.handshake = handshake;
        this.sessions = sessions;
        this.forwarder = forwarder;
        this.lanes = lanes;
        this.control = control;
        this.limiter = limiter;
    }

    /** Handles a frame that lies in one array, and may overwrite it. Returns false for one that must be tried again. */
    boolean dispatch(Connection connection, FrameType kind, FrameHeader frame) throws FramingException {
        Player player = Player.of(connection.link());
        int request = frame.request();
        try {
            if (player != null && isGameMessage(player, kind)) {
                forwarder.forward(player, kind, inflater.makePortable(connection, frame));
            } else if (player != null && kind.feature() == Feature.DATAGRAMS) {
                countUnnumbered(player, frame);
                lanes.handle(connection, player, kind, inflater.decode(connection, frame));
            } else {
                serve(connection, player, kind, frame);
            }
        } catch (RequestRefusedException refusal) {
            if (refusal.isForNow()) {
                limiter.postpone(connection.link());
                return false;
            }
            control.refuse(connection.link(), kind, request, refusal);
        }
        loop.endOperation();
        return true;
    }

    /** As {@link #dispatch}, for the large frame at the start of the connection's input, which it removes. */
    boolean dispatchLarge(Connection connection, FrameType kind, FrameHeader header) throws FramingException {
        PageChain input = connection.input;
        int size = header.frameSize();
        Player player = Player.of(connection.link());
        RouterSession session = player == null ? null : player.session();
        if (player == null || session == null || !isGameMessage(player, kind) || header.isCompressed()) {
            boolean done = dispatch(connection, kind, inflater.gather(input, size));
            input.skip(done && connection.isServed() ? size : 0);
            return done;
        }
        // A plain body stays in the pages that it arrived in, until the last recipient has it.
        inflater.rememberInPlace(connection, header);
        input.skip(FrameHeader.BYTES);
        int request = header.request();
        try {
            forwarder.forward(player, session, kind, header, session.links.log.adoptBody(input, header.bodySize()));
        } catch (RequestRefusedException refusal) {
            control.refuse(connection.link(), kind, request, refusal);
        }
        return true;
    }

    /** A member keeps all that it sends until a mark has passed it, so any frame must lead to one. */
    private static void countUnnumbered(Player sender, FrameHeader frame) {
        RouterSession session = sender.session();
        Journal journal = session == null ? null : session.journal();
        if (journal != null) {
            journal.count(frame.frameSize());
        }
    }

    private static boolean isGameMessage(Player sender, FrameType kind) {
        return kind == FrameType.SEND_TO
                || kind == FrameType.SEND_BROADCAST
                || (kind == FrameType.SEND_TO_LIST && Feature.SHARED_STATE.isIn(sender.features));
    }

    private void serve(Connection connection, @Nullable Player player, FrameType kind, FrameHeader frame)
            throws FramingException, RequestRefusedException {
        if (player != null) {
            kind.requireGranted(player.features);
            countUnnumbered(player, frame);
        }
        FrameHeader decoded = inflater.decode(connection, frame);
        PayloadReader payload =
                new PayloadReader(decoded.array(), decoded.offset() + FrameHeader.BYTES, decoded.bodySize());
        int workBefore = loop.work();
        try {
            if (player != null && (kind == FrameType.WAIT || kind == FrameType.REPORT)) {
                recoveries.handle(player, kind, payload);
            } else if (player != null) {
                sessions.handle(player, kind, decoded, payload);
            } else {
                handshake.handle(connection, kind, decoded, payload);
            }
        } catch (PayloadException e) {
            throw new RequestRefusedException(ErrorCode.INVALID_MESSAGE, "invalid " + kind + ": " + e.getMessage());
        } finally {
            // These are part of playing, and come as often as messages do.
            if (kind == FrameType.TRANSACT || kind == FrameType.RECIPIENTS || kind == FrameType.REPORT) {
                limiter.chargeMessage(connection.link(), decoded.payloadSize());
                loop.addWork(decoded.payloadSize() / LoopState.BYTES_PER_WORK);
            } else {
                limiter.chargeRequest(connection.link(), loop.work() - workBefore);
            }
        }
    }
}
