package dev.waystation.router.client.web.internal.jdk;

/** A browser never tells an address, so there is no instance. */
public abstract class InetAddress {
    private InetAddress() {}

    public abstract byte[] getAddress();

    public abstract String getHostAddress();

    public abstract boolean isLoopbackAddress();
}
