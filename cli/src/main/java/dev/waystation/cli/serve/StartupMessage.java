package dev.waystation.cli.serve;

import dev.waystation.protocol.Printable;
import dev.waystation.router.service.Router;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a router says when it has started: above all, the addresses to give to friends. */
final class StartupMessage {
    private record LocalAddress(InetAddress address, String note) {}

    private StartupMessage() {}

    static List<String> of(
            Router router, Optional<InetSocketAddress> mapped, @Nullable InetAddress host, TransportOptions transport) {
        List<String> lines = new ArrayList<>();
        lines.add("Router " + Printable.escape(router.id()) + " is listening on TCP port " + router.port() + ".");
        List<LocalAddress> addresses = host == null || host.isAnyLocalAddress()
                ? addressesOfThisMachine(host instanceof Inet4Address)
                : host.isLoopbackAddress() ? List.of() : List.of(new LocalAddress(host, ""));
        if (addresses.isEmpty()) {
            lines.add("Only this machine can reach it, at "
                    + format(router.localAddress().getAddress(), router.port(), router, transport)
                    + (transport.isPinned() ? "" : "."));
        } else {
            lines.add("Give your friends an address that they can reach:");
            mapped.ifPresent(outside -> lines.add("  "
                    + format(outside.getAddress(), outside.getPort(), router, transport) + "  (from the internet)"));
            addresses.forEach(local ->
                    lines.add("  " + format(local.address(), router.port(), router, transport) + local.note()));
        }
        InetAddress example = addresses.isEmpty()
                ? router.localAddress().getAddress()
                : addresses.get(0).address();
        lines.addAll(otherTransports(router, NetUtil.toAddressString(example), transport));
        lines.add(
                router.discoveryPort().isPresent()
                        ? "Discovery answers on UDP port "
                                + router.discoveryPort().getAsInt() + "."
                        : "Discovery is off; --discovery lets the local network find this router.");
        return lines;
    }

    private static List<String> otherTransports(Router router, String host, TransportOptions transport) {
        List<String> lines = new ArrayList<>();
        if (transport.certificate != null) {
            lines.add("TLS is on that port" + (transport.tlsOnly ? "" : " too") + ": tls://DOMAIN:" + router.port()
                    + ", with a domain that the certificate names.");
        } else if (transport.selfSigned != null && !transport.tlsOnly) {
            lines.add("Clients without TLS, such as orion2re's, take only the host and port.");
        }
        router.webSocketPort().ifPresent(port -> {
            String plain = "ws://" + NetUtil.toSocketAddressString(host, port);
            String secure = transport.certificate != null
                    ? "wss://DOMAIN:" + port
                    : "wss://" + NetUtil.toSocketAddressString(host, port) + pin(router);
            String forms =
                    router.fingerprint().isEmpty() ? plain : transport.tlsOnly ? secure : plain + " or " + secure;
            lines.add("WebSockets are on TCP port " + port + ": " + forms);
        });
        router.udpPort()
                .ifPresent(port -> lines.add("Real-time games also use UDP port " + port + ", where it gets through."));
        if (!transport.trustedProxies.isEmpty()) {
            lines.add("Connections from " + transport.trustedProxies + " must start with a PROXY header.");
        }
        if (!transport.trustedHttpProxies.isEmpty()) {
            lines.add("X-Forwarded-For is believed from " + transport.trustedHttpProxies + ".");
        }
        return lines;
    }

    private static List<LocalAddress> addressesOfThisMachine(boolean ipv4Only) {
        List<LocalAddress> addresses = new ArrayList<>();
        try {
            for (NetworkInterface adapter : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                for (InetAddress address : Collections.list(adapter.getInetAddresses())) {
                    if (adapter.isUp() && isShareable(address) && !(ipv4Only && address instanceof Inet6Address)) {
                        addresses.add(new LocalAddress(address, "  (" + Printable.escape(adapter.getName()) + ")"));
                    }
                }
            }
        } catch (SocketException e) {
            return addresses; // The machine has no interfaces, or one has just gone. The router runs all the same.
        }
        addresses.sort(Comparator.comparing(local -> local.address() instanceof Inet6Address));
        return addresses;
    }

    /** A link-local IPv6 address is useless without the name of the other machine's interface. */
    private static boolean isShareable(InetAddress address) {
        return !address.isLoopbackAddress() && !(address instanceof Inet6Address && address.isLinkLocalAddress());
    }

    private static String format(InetAddress address, int port, Router router, TransportOptions transport) {
        String plain = NetUtil.toSocketAddressString(NetUtil.toAddressString(address), port);
        return transport.isPinned() ? "tls://" + plain + pin(router) : plain;
    }

    private static String pin(Router router) {
        return router.fingerprint().map(certificate -> "?pin=" + certificate).orElse("");
    }
}
