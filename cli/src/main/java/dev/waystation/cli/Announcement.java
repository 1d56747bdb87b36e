package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import dev.waystation.router.service.Router;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a router says when it has started: above all, the addresses to give to friends. */
final class Announcement {
    private record Place(InetAddress address, String note) {}

    private Announcement() {}

    static List<String> of(Router router, @Nullable InetAddress host, TransportOptions transport) {
        List<String> lines = new ArrayList<>();
        lines.add("Router " + Printable.escape(router.id()) + " is listening on TCP port " + router.port() + ".");
        List<Place> places = host == null || host.isAnyLocalAddress()
                ? placesOfThisMachine(host instanceof Inet4Address)
                : host.isLoopbackAddress() ? List.of() : List.of(new Place(host, ""));
        if (places.isEmpty()) {
            lines.add("Only this machine can reach it, at "
                    + format(router.localAddress().getAddress(), router, transport)
                    + (transport.isPinned() ? "" : "."));
        } else {
            lines.add("Give your friends an address that they can reach:");
            places.forEach(place -> lines.add("  " + format(place.address(), router, transport) + place.note()));
        }
        InetAddress example = places.isEmpty()
                ? router.localAddress().getAddress()
                : places.get(0).address();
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
            lines.add("Stock clients, which have no TLS, take only the host and port.");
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
        if (!transport.trustedProxies.isEmpty()) {
            lines.add("Connections from " + transport.trustedProxies + " must start with a PROXY header.");
        }
        return lines;
    }

    private static List<Place> placesOfThisMachine(boolean ipv4Only) {
        List<Place> places = new ArrayList<>();
        try {
            for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                for (InetAddress address : Collections.list(card.getInetAddresses())) {
                    if (card.isUp() && isShareable(address) && !(ipv4Only && address instanceof Inet6Address)) {
                        places.add(new Place(address, "  (" + Printable.escape(card.getName()) + ")"));
                    }
                }
            }
        } catch (SocketException e) {
            return places; // The machine has no interfaces, or one has just gone. The router runs all the same.
        }
        places.sort(Comparator.comparing(place -> place.address() instanceof Inet6Address));
        return places;
    }

    /** A link-local IPv6 address is useless without the name of the other machine's interface. */
    private static boolean isShareable(InetAddress address) {
        return !address.isLoopbackAddress() && !(address instanceof Inet6Address && address.isLinkLocalAddress());
    }

    private static String format(InetAddress address, Router router, TransportOptions transport) {
        String plain = NetUtil.toSocketAddressString(NetUtil.toAddressString(address), router.port());
        return transport.isPinned() ? "tls://" + plain + pin(router) : plain;
    }

    private static String pin(Router router) {
        return router.fingerprint().map(certificate -> "?pin=" + certificate).orElse("");
    }
}
