package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;

/**
 * How a router calls itself.
 *
 * @param instance random, so that clients can tell two routers apart even if they were given one id
 */
public record RouterIdentity(WireString id, int instance) {
    private static final WireString NAMELESS = WireString.cut("router", Protocol.MAX_NAME_BYTES);

    /** Cuts an id that is too long and replaces an empty one, as the stock router does. */
    public static RouterIdentity of(String id, int instance) {
        return new RouterIdentity(WireString.cut(id, Protocol.MAX_NAME_BYTES).or(NAMELESS), instance);
    }
}
