package dev.waystation.router.service.internal.handshake;

import dev.waystation.router.core.AddressRange;
import java.net.InetAddress;
import java.util.List;

/**
 * Those whose word on a player's address is believed.
 *
 * @param balancers start each connection with a PROXY header
 * @param httpProxies add X-Forwarded-For to the request that opens a WebSocket
 */
public record TrustedProxies(List<AddressRange> balancers, List<AddressRange> httpProxies) {
    boolean isBalancer(InetAddress address) {
        return balancers.stream().anyMatch(range -> range.contains(address));
    }

    boolean isHttpProxy(InetAddress address) {
        return httpProxies.stream().anyMatch(range -> range.contains(address));
    }
}
