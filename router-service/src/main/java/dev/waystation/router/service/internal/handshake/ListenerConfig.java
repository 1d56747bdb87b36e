package dev.waystation.router.service.internal.handshake;

import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.internal.loop.CoreDriver;
import dev.waystation.router.service.internal.tls.ServerTls;
import dev.waystation.router.service.internal.websocket.OriginPolicy;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * What one listening port asks of a client before its first frame.
 *
 * @param tls null if the router has no certificate
 * @param origins null unless this is the WebSocket port
 */
public record ListenerConfig(
        CoreDriver driver,
        HandshakeBudget budget,
        LayerBuffers buffers,
        TrustedProxies proxies,
        @Nullable ServerTls tls,
        boolean tlsOnly,
        @Nullable OriginPolicy origins) {
    public ListenerConfig forWebSockets(OriginPolicy origins) {
        return new ListenerConfig(driver, budget, buffers, proxies, tls, tlsOnly, origins);
    }

    /** Whether the first byte from there can only be that of a frame. */
    public boolean needsNoHandshake(InetAddress peer) {
        return tls == null && origins == null && !proxies.isBalancer(peer);
    }

    /** Whether a request from there names the player in X-Forwarded-For. */
    boolean isHttpProxy(InetAddress sender) {
        return origins != null && proxies.isHttpProxy(sender);
    }
}
