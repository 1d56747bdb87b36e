package dev.waystation.it.support;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Transport;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;

/** Both ends of each transport, for a router in the test's own process. */
public final class Transports {
    private static final TlsIdentity IDENTITY = TlsIdentity.pem(TlsIdentity.newSelfSignedPem());

    private Transports() {}

    public static RouterConfig offering(Transport transport, RouterConfig config) {
        RouterConfig secured = transport.isEncrypted() ? config.tls(IDENTITY) : config;
        return transport.isWebSocket() ? secured.webSocketPort(0) : secured;
    }

    /** Of a router that was set up as above. */
    public static RouterAddress addressOf(Router router) {
        RouterAddress address = RouterAddress.of(router.localAddress());
        if (router.webSocketPort().isPresent()) {
            address = address.withHost(address.host(), router.webSocketPort().getAsInt())
                    .over(Transport.WS);
        }
        return router.fingerprint().map(address::pinned).orElse(address);
    }
}
