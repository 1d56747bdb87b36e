package dev.waystation.router.client.internal.link;

import java.net.InetSocketAddress;

/** Where a {@link Connection} is in its life. */
sealed interface ConnectionPhase {
    /** Finding the router and opening the socket, with its TLS and WebSocket. */
    record Dialling() implements ConnectionPhase {}

    record Handshaking(InetSocketAddress peer, long connectedAt) implements ConnectionPhase {}

    /**
     * The router has welcomed or resumed the link.
     *
     * @param outputEnded whether the link is closing, and its last byte has been handed to the socket
     */
    record Established(long nextBeatAt, boolean outputEnded) implements ConnectionPhase {}

    /** Given up, but for a last pulse that may wait this many turns of the driver for the socket. */
    record SigningOff(int turns) implements ConnectionPhase {}

    record Finished() implements ConnectionPhase {}

    /** Every transition that there is. */
    default boolean mayBecome(ConnectionPhase next) {
        if (next instanceof Finished) {
            return true;
        } else if (this instanceof Dialling) {
            return next instanceof Handshaking;
        } else if (this instanceof Handshaking) {
            return next instanceof Established;
        } else if (this instanceof Established) {
            return next instanceof Established || next instanceof SigningOff;
        }
        return this instanceof SigningOff && next instanceof SigningOff;
    }
}
