package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.internal.api.Reasons;
import java.net.InetSocketAddress;
import java.util.Arrays;

/** Takes each counted frame from the router to the link, the request or the listener that it is for. Guarded by its link. */
final class FrameDispatcher {
    /** A router's last ERROR, and the LEFT_SESSION of a removal, answer no request. */
    private static final int UNASKED = 0;

    private final ResumableLink link;
    private final PendingRequests requests;
    final LinkListener listener;

    FrameDispatcher(ResumableLink link, PendingRequests requests, LinkListener listener) {
        this.link = link;
        this.requests = requests;
        this.listener = listener;
    }

    void onConnected(InetSocketAddress router) {
        listener.onConnected(router);
    }

    void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException {
        assert Thread.holdsLock(link);
        if (kind == FrameType.GAME_DATA) {
            onData(header, payload, 0, payload.length);
            return;
        }
        kind.requireGranted(link.features());
        if (kind.feature() == Feature.DATAGRAMS) {
            if (!link.isClosing()) {
                listener.onLaneFrame(kind, header, payload);
            }
            return;
        }
        if (kind == FrameType.EVENT) {
            for (byte[] notice : listener.onEvent(payload)) {
                onEventNotice(notice);
            }
            return;
        }
        RouterMessage message = RouterMessage.read(kind, header, new PayloadReader(payload));
        int request = header.request();
        switch (kind) {
            case WELCOME -> throw new PayloadException("a second WELCOME");
            case TICKET -> link.onSeatHeld((LinkMessage.SeatHeld) message);
            case HOME -> link.onHome((FleetMessage.Home) message);
            case REDIRECT -> link.onRedirect((FleetMessage.Redirect) message);
            case ERROR -> onFailure(request, (RouterMessage.Failure) message);
            case OK, SESSION_LIST -> requests.answer(request, message);
            case UNSEATED -> link.finish(Reasons.of((LobbyMessage.Unseated) message));
            case SESSION_CLOSED ->
                link.finish(Reasons.of(Reason.Kind.SESSION_ENDED, ((RouterMessage.SessionClosed) message).explain()));
            case LEFT_SESSION -> onLeft(request, (RouterMessage.Left) message);
            default -> onOther(kind, request, message);
        }
    }

    void onData(FrameHeader header, byte[] bytes, int from, int count) throws PayloadException {
        if (!link.isClosing()) {
            listener.onData(header, bytes, from, count);
        }
    }

    boolean onPulse(int routerClock, long roundTripNanos, long now) {
        return !link.isClosing() && listener.onPulse(routerClock, roundTripNanos, now);
    }

    private void onEventNotice(byte[] frame) throws WireException {
        FrameHeader header = new FrameHeader().wrap(frame, 0);
        if (frame.length < FrameHeader.BYTES || header.frameSize() != frame.length || header.is(FrameType.EVENT)) {
            throw new PayloadException("a notice in an EVENT is not one plain frame");
        }
        if (!link.isClosed()) {
            onFrame(header.checkFields(), header, Arrays.copyOfRange(frame, FrameHeader.BYTES, frame.length));
        }
    }

    private void onFailure(int request, RouterMessage.Failure failure) throws PayloadException {
        if (request > 0) {
            requests.answer(request, failure);
        } else if (Farewell.of(failure) == Farewell.ROUTER_STOPPING && link.isOpen() && listener.outlivesRouter()) {
            link.onRouterStopping(Reasons.of(failure));
        } else if (request != ResumableLink.NO_ANSWER || failure.code() != ErrorCode.TARGET_NOT_FOUND.code()) {
            // A missing target is no failure: the message crossed its MEMBER_LEFT, which the game has been sent.
            link.fail(Reasons.of(failure));
        }
    }

    private void onLeft(int request, RouterMessage.Left left) {
        if (request == UNASKED) {
            link.finish(Reasons.of(Reason.Kind.REMOVED, left.reason().text()));
        } else {
            link.onLeaveConfirmed();
        }
    }

    private void onOther(FrameType kind, int request, RouterMessage message) throws PayloadException {
        // A notice of the base protocol repeats the request id of whoever caused it, which may be one of ours too.
        if (kind.feature() != null && requests.isPending(request)) {
            requests.answer(request, message);
        } else if (!link.isClosing()) {
            listener.onNotice(message);
        }
    }
}
