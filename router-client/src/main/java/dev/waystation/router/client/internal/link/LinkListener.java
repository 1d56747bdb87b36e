package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.internal.platform.Platform;
import java.net.InetSocketAddress;
import java.util.List;

/** What a link is for: a session, or a visit to a router. Called with the link's monitor held, so it never runs the game's code. */
public interface LinkListener {
    /** A new link has its socket. Unlike the others this is called without the monitor, so it may ask the system. */
    default void onConnected(InetSocketAddress router) {}

    void onWelcome(RouterInfo routerInfo);

    /** A message that answers none of this link's requests. */
    default void onNotice(RouterMessage notice) throws PayloadException {}

    /** A message, as a {@link FrameDecoder.DataHandler} is given it. */
    default void onData(FrameHeader header, byte[] bytes, int from, int count) throws PayloadException {}

    /** A pulse that has measured the round trip. Returns whether to ask for another at once. */
    default boolean onPulse(int routerClock, long roundTripNanos, long now) {
        return false;
    }

    /** A frame of the datagram lane. */
    default void onLaneFrame(FrameType kind, FrameHeader header, byte[] payload) throws PayloadException {}

    /** Lets the lane send, while the link is open and up. Returns the nanoseconds until it wants another turn. */
    default long takeTurn(LinkWindow.Outgoing stream, long now) {
        return Platform.FOREVER;
    }

    /** Asked only while the link is open. */
    default boolean hasUnsettledValues() {
        return false;
    }

    /** An EVENT. Returns the frames in it that are for this link. */
    default List<byte[]> onEvent(byte[] payload) throws PayloadException {
        throw new PayloadException("an EVENT outside a session");
    }

    /** Whether the session could go on at a successor, were the router lost now. */
    default boolean outlivesRouter() {
        return false;
    }

    default void onInterrupted(Reason reason) {}

    default void onResumed() {}

    default void onRequestDone(Request<?> request) {}

    /** Called once, last of all. */
    void onClosed(Reason reason);
}
