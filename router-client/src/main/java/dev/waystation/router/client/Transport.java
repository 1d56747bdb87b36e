package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import java.util.Locale;

/** What carries the frames to a router. They are the same on each, so players on all of them can share a session. */
public enum Transport {
    /** Plain TCP, the only one that orion2re's router has. */
    TCP(Protocol.DEFAULT_PORT),
    TLS(Protocol.DEFAULT_PORT),
    /** WebSocket. */
    WS(80),
    /** WebSocket over TLS. */
    WSS(443);

    final int defaultPort;

    Transport(int defaultPort) {
        this.defaultPort = defaultPort;
    }

    static Transport ofScheme(String scheme) {
        for (Transport transport : values()) {
            if (transport.scheme().equalsIgnoreCase(scheme)) {
                return transport;
            }
        }
        throw new IllegalArgumentException(Printable.quote(scheme) + " is none of tcp, tls, ws and wss");
    }

    public boolean isEncrypted() {
        return this == TLS || this == WSS;
    }

    public boolean isWebSocket() {
        return this == WS || this == WSS;
    }

    String scheme() {
        return name().toLowerCase(Locale.ROOT);
    }
}
