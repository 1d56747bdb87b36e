package dev.waystation.router.client.web.internal.jdk;

import org.jspecify.annotations.Nullable;

/** Always unresolved. */
public final class InetSocketAddress {
    private final String host;
    private final int port;

    public InetSocketAddress(String host, int port) {
        this.host = host;
        this.port = port;
    }

    public InetSocketAddress(InetAddress address, int port) {
        this(address.getHostAddress(), port);
    }

    public static InetSocketAddress createUnresolved(String host, int port) {
        return new InetSocketAddress(host, port);
    }

    public boolean isUnresolved() {
        return true;
    }

    public @Nullable InetAddress getAddress() {
        return null;
    }

    public String getHostString() {
        return host;
    }

    public int getPort() {
        return port;
    }
}
