package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.LinkMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a router calls itself.
 *
 * @param instance random, so that clients can tell two routers apart even if they were given one id
 */
public record RouterIdentity(WireString id, int instance, LinkMessage.@Nullable PublicAddresses publicAddresses) {
    private static final WireString NAMELESS = WireString.cut("router", Protocol.MAX_NAME_BYTES);

    /** Cuts an id that is too long and replaces an empty one, as the stock router does. */
    public static RouterIdentity of(String id, int instance) {
        return new RouterIdentity(WireString.cut(id, Protocol.MAX_NAME_BYTES).or(NAMELESS), instance, null);
    }

    /** With the addresses that invites are to name, which may be none. */
    public RouterIdentity reachedAt(List<String> addresses) {
        List<WireString> all = addresses.stream()
                .map(text -> WireString.cut(text, Addresses.MAX_BYTES))
                .toList();
        return new RouterIdentity(
                id, instance, all.isEmpty() ? null : new LinkMessage.PublicAddresses(new Addresses(all)));
    }
}
