package dev.waystation.router.service.internal.discovery;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;

/** An IPv4 network that this machine is on. */
record Subnet(InetAddress own, int prefixLength) {
    /** Asks the system, so not for the event loop. */
    static List<Subnet> ofThisMachine() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(network -> network.getInterfaceAddresses().stream())
                    .filter(entry -> entry.getAddress() instanceof Inet4Address && entry.getNetworkPrefixLength() > 0)
                    .map(entry -> new Subnet(entry.getAddress(), entry.getNetworkPrefixLength()))
                    .toList();
        } catch (SocketException e) {
            return List.of(); // That is how the JDK reports a machine with no interface.
        }
    }

    boolean contains(InetAddress address) {
        return address instanceof Inet4Address
                && Integer.numberOfLeadingZeros(bits(own) ^ bits(address)) >= prefixLength;
    }

    private static int bits(InetAddress address) {
        return ByteBuffer.wrap(address.getAddress()).getInt();
    }
}
