package dev.waystation.router.portmap;

import java.net.InetSocketAddress;
import java.util.Optional;

/**
 * Whether friends on the internet can reach the router, as far as its gateway knows.
 *
 * @param message what happened and what the player can do, in English and safe to show
 * @param publicAddress where friends reach the router, if it is {@link Kind#MAPPED}
 */
public record MappingStatus(Kind kind, String message, Optional<InetSocketAddress> publicAddress) {
    static final MappingStatus SEARCHING = without(Kind.SEARCHING, "the gateway has not answered yet");

    /** A later version may add constants. */
    public enum Kind {
        /** The first try has not ended yet. */
        SEARCHING,
        /** The gateway forwards the port. */
        MAPPED,
        /** No gateway answered. Many are sold with UPnP and NAT-PMP switched off. */
        NO_GATEWAY,
        /** A gateway answered, but did not map the port. */
        REFUSED,
        /** The gateway is behind another NAT, such as the provider's, or is offline. Forwarding a port on it cannot help. */
        NO_PUBLIC_ADDRESS,
        /** The mapping has been given up. */
        CLOSED
    }

    static MappingStatus without(Kind kind, String message) {
        return new MappingStatus(kind, message, Optional.empty());
    }
}
