package dev.waystation.router.portmap.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What mapping has to know about IPv4 addresses. Nothing here looks up a name. */
public final class Ipv4 {
    private static final Path LINUX_ROUTES = Path.of("/proc/net/route");
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])";
    private static final Pattern LITERAL = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

    private Ipv4() {}

    /** False for what only a home or a provider uses inside: RFC 1918, RFC 6598's 100.64/10, and RFC 7335's 192.0.0/29. */
    public static boolean isPublic(InetAddress address) {
        int bits = bitsOf(address);
        return !(address.isSiteLocalAddress()
                || address.isLinkLocalAddress()
                || address.isLoopbackAddress()
                || address.isMulticastAddress()
                || bits >>> 24 == 0
                || (bits & 0xFFC00000) == 0x64400000
                || (bits & 0xFFFFFFF8) == 0xC0000000);
    }

    static Optional<InetAddress> parse(String text) throws UnknownHostException {
        return LITERAL.matcher(text).matches() ? Optional.of(InetAddress.getAllByName(text)[0]) : Optional.empty();
    }

    static InetAddress of(int bits) throws UnknownHostException {
        return InetAddress.getByAddress(
                ByteBuffer.allocate(Integer.BYTES).putInt(bits).array());
    }

    /** Java cannot ask for a route. Linux has a file of them, and elsewhere a home's gateway is its subnet's first address. */
    static InetAddress gatewayOf(InetAddress local) throws IOException {
        NetworkInterface adapter = adapterOf(local);
        if (Files.isReadable(LINUX_ROUTES)) {
            return defaultGateway(Files.readAllLines(LINUX_ROUTES), adapter.getName());
        }
        for (InterfaceAddress subnet : adapter.getInterfaceAddresses()) {
            if (subnet.getAddress().equals(local)) {
                return of((bitsOf(local) & -1 << (Integer.SIZE - subnet.getNetworkPrefixLength())) + 1);
            }
        }
        throw new IOException(local + " has no subnet");
    }

    static NetworkInterface adapterOf(InetAddress local) throws IOException {
        NetworkInterface adapter = NetworkInterface.getByInetAddress(local);
        if (adapter == null) {
            throw new IOException(local + " is no longer an address of this machine");
        }
        return adapter;
    }

    /** The columns are the adapter, the destination and the gateway, in hexadecimal and the machine's byte order. */
    private static InetAddress defaultGateway(List<String> routes, String adapter) throws IOException {
        for (String route : routes) {
            String[] columns = route.split("\\s+", -1);
            if (columns[0].equals(adapter) && columns[1].equals("00000000") && !columns[2].equals("00000000")) {
                int bits = Integer.parseUnsignedInt(columns[2], 16);
                return of(ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? bits : Integer.reverseBytes(bits));
            }
        }
        throw new IOException(adapter + " has no default route");
    }

    private static int bitsOf(InetAddress address) {
        return ByteBuffer.wrap(address.getAddress()).getInt();
    }
}
