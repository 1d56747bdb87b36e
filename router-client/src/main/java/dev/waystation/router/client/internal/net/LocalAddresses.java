package dev.waystation.router.client.internal.net;

import dev.waystation.protocol.internal.link.LanAddress;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the system for this machine's addresses, which may take a while. It sends nothing. */
final class LocalAddresses {
    private LocalAddresses() {}

    /** As {@link Platform#lanAddresses}, of those that {@link #ranked} gave. */
    static List<InetAddress> of(InetSocketAddress router, List<InetAddress> ranked) {
        if (!router.getAddress().isLoopbackAddress() && !ranked.contains(router.getAddress())) {
            return List.of();
        }
        List<InetAddress> listening = new ArrayList<>(ranked);
        listening.removeIf(address -> !isTaken(address, router.getPort()));
        return listening;
    }

    /**
     * A router may listen on loopback alone. Binding tells that without a connection, which the router would count. A port that
     * this user may not bind counts as taken.
     */
    private static boolean isTaken(InetAddress address, int port) {
        return canBind(address, 0) && !canBind(address, port);
    }

    private static boolean canBind(InetAddress address, int port) {
        try (SocketChannel probe = SocketChannel.open()) {
            probe.bind(new InetSocketAddress(address, port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    static List<InetAddress> ranked() {
        InetAddress routed = defaultSource();
        List<LanAddress> all = new ArrayList<>();
        try {
            Enumeration<NetworkInterface> adapters = NetworkInterface.getNetworkInterfaces();
            while (adapters != null && adapters.hasMoreElements()) {
                NetworkInterface adapter = adapters.nextElement();
                if (adapter.isUp()) {
                    for (InterfaceAddress each : adapter.getInterfaceAddresses()) {
                        // Without the zone, which means nothing to another machine.
                        InetAddress address =
                                InetAddress.getByAddress(each.getAddress().getAddress());
                        all.add(new LanAddress(
                                address,
                                each.getNetworkPrefixLength(),
                                adapter.isPointToPoint(),
                                address.equals(routed)));
                    }
                }
            }
        } catch (IOException e) {
            // That is how the JDK reports a machine with no adapter, or one that has just gone.
        }
        return LanAddress.rank(all);
    }

    private static @Nullable InetAddress defaultSource() {
        try (DatagramChannel probe = DatagramChannel.open(StandardProtocolFamily.INET)) {
            return probe.connect(new InetSocketAddress(LanAddress.BEYOND_THE_LAN, 1))
                    .socket()
                    .getLocalAddress();
        } catch (IOException noRoute) {
            return null;
        }
    }
}
