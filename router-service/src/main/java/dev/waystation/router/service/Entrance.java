package dev.waystation.router.service;

import dev.waystation.router.core.AddressRange;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one listening port asks of a client before its first frame.
 *
 * @param tls null if the router has no certificate
 * @param origins null unless this is the WebSocket port
 */
record Entrance(
        Pump pump,
        Leftovers leftovers,
        List<AddressRange> trustedProxies,
        @Nullable Tls tls,
        boolean tlsOnly,
        @Nullable OriginPolicy origins) {
    Entrance forWebSockets(OriginPolicy origins) {
        return new Entrance(pump, leftovers, trustedProxies, tls, tlsOnly, origins);
    }

    /** Whether the first byte from there can only be that of a frame. */
    boolean asksNothingOf(InetAddress peer) {
        return tls == null && origins == null && !isProxy(peer);
    }

    boolean isProxy(InetAddress peer) {
        for (AddressRange range : trustedProxies) {
            if (range.contains(peer)) {
                return true;
            }
        }
        return false;
    }
}
