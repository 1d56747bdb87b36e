package dev.waystation.router.portmap.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A box between this machine and the internet. Its {@code toString} is for messages. */
public interface Gateway {
    /** What is asked for. It is short, because a program that crashes leaves its mapping behind for so long. */
    Duration LIFETIME = Duration.ofMinutes(10);

    /** What a gateway granted. */
    record Lease(int externalPort, Duration lifetime) {}

    /** Looks for the gateways of one protocol. */
    interface Finder {
        /** Empty if none answers on the network of this address. */
        List<Gateway> find(InetAddress local);
    }

    /** Empty if it says that it has none. */
    Optional<InetAddress> externalAddress() throws IOException;

    /** Makes or renews a mapping. If the external port is taken, the lease has another. */
    Lease map(Port port, int externalPort) throws IOException;

    void unmap(Port port, int externalPort) throws IOException;
}
