package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Reasons;
import java.net.InetSocketAddress;

/** What is known of a router once it has answered HELLO. */
public record RouterInfo(
        RouterAddress address, InetSocketAddress peer, RouterMessage.Welcome welcome, long roundTripNanos) {
    /** False for a stock router. */
    public boolean hasDetails() {
        return Feature.ROUTER_DETAILS.isIn(welcome.features());
    }

    public boolean grants(Feature feature) {
        return feature.isIn(welcome.features());
    }

    /** Returns the request, if this router knows it. */
    public LobbyRequest requireLobby(String what, LobbyRequest request) throws RouterException {
        if (!grants(Feature.LOBBY)) {
            throw lacks(what);
        }
        return request;
    }

    /** Returns the request, if this router has shared state. */
    public <R extends ClientMessage> R requireSharedState(String what, R request) throws RouterException {
        if (!grants(Feature.SHARED_STATE)) {
            throw Reasons.exception(Reasons.of(
                    Reason.Kind.UNSUPPORTED,
                    "the router at " + address + " does not support " + what
                            + "; Waystation does from version 0.2.0 on"));
        }
        return request;
    }

    public void requireSurvival() throws RouterException {
        if (!grants(Feature.SURVIVAL)) {
            throw Reasons.exception(Reasons.of(
                    Reason.Kind.UNSUPPORTED,
                    "the router at " + address
                            + " does not support sessions that outlive it; Waystation does from version 0.2.0 on"));
        }
    }

    /** The failure for something that was asked for, such as "passwords". */
    public RouterException lacks(String what) {
        return Reasons.exception(Reasons.of(
                Reason.Kind.UNSUPPORTED,
                "the router at " + address + " does not support " + what + "; a Waystation router does"));
    }

    public int maxPayload() {
        return hasDetails()
                ? (int) Math.min(Integer.toUnsignedLong(welcome.maxPayload()), Protocol.MAX_PAYLOAD_BYTES)
                : Protocol.STOCK_MAX_PAYLOAD_BYTES;
    }

    public String routerId() {
        return welcome.routerId().text();
    }

    /** The same for every path to one router. Stock routers share an id, so only their addresses tell them apart. */
    public String identity() {
        return hasDetails()
                ? "instance " + welcome.instance() + " of " + routerId()
                : RouterAddress.of(peer).toString();
    }
}
