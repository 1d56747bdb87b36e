package dev.waystation.router.service.internal.discovery;

import dev.waystation.protocol.internal.link.LanAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks the system for this machine's addresses, so not for the event loop. The client has a twin, because the one module that
 * both use may do no I/O.
 */
public final class LocalAddresses {
    private LocalAddresses() {}

    /** Those that its neighbours are likeliest to reach come first. */
    public static List<InetAddress> ranked() {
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
