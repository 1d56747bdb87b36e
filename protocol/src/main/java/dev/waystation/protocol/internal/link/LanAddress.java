package dev.waystation.protocol.internal.link;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One address of this machine, with what tells how likely its neighbours are to reach it. An adapter's name tells nothing: each
 * VPN has its own, and Windows gives them all the same.
 *
 * @param routed whether the default route leaves from it
 */
public record LanAddress(InetAddress address, int prefixLength, boolean pointToPoint, boolean routed) {
    /**
     * An address that no network has (RFC 5737). Connecting a UDP socket to it sends nothing, and shows where the default route
     * leaves from.
     */
    public static final String BEYOND_THE_LAN = "192.0.2.1";

    private static final int LONGEST_LAN_PREFIX = 30;

    /** Those that another machine could dial, the likeliest first. Equals keep their order. */
    public static List<InetAddress> rank(List<LanAddress> all) {
        List<LanAddress> usable = new ArrayList<>(all);
        usable.removeIf(each -> each.address.isLoopbackAddress() || (!each.isIpv4() && each.isSelfAssigned()));
        usable.sort(Comparator.comparing(LanAddress::isSelfAssigned)
                .thenComparing(LanAddress::servesGuests)
                .thenComparing(each -> !each.isIpv4())
                .thenComparing(LanAddress::isTunnel)
                .thenComparing(each -> !each.routed)
                .thenComparing(each -> !each.address.isSiteLocalAddress()));
        List<InetAddress> ranked = new ArrayList<>();
        usable.forEach(each -> ranked.add(each.address));
        return ranked;
    }

    private boolean isIpv4() {
        return address instanceof Inet4Address;
    }

    private boolean isSelfAssigned() {
        return address.isLinkLocalAddress();
    }

    /** A machine has the first address of a subnet that it made for its containers or virtual machines. */
    private boolean servesGuests() {
        return isIpv4() && !routed && address.getAddress()[3] == 1;
    }

    /** A VPN may take the default route, but has no neighbours. A public address that has the route is no VPN's. */
    private boolean isTunnel() {
        return (pointToPoint || (isIpv4() && prefixLength > LONGEST_LAN_PREFIX))
                && (!routed || address.isSiteLocalAddress());
    }
}
