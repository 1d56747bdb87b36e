package dev.waystation.router.service.internal.discovery;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Picks the address of this machine that its neighbours are most likely to reach, without sending anything. */
public final class LanAddress {
    /** Interfaces that lead to containers, virtual machines or a VPN, by the names that their systems give them. */
    private static final Pattern VIRTUAL =
            Pattern.compile("(?i)^(br-|veth|virbr|lxc|lxd|cni|u?tun|tap|wg)|docker|podman|vbox|vmnet|vmware|virtual");

    record Candidate(String interfaceName, int index, InetAddress address) {
        boolean isVirtual() {
            return VIRTUAL.matcher(interfaceName).find();
        }
    }

    private LanAddress() {}

    /** Asks the system, so not for the event loop. */
    public static Optional<InetAddress> ofThisMachine() {
        List<Candidate> candidates = new ArrayList<>();
        try {
            for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (network.isUp()) {
                    network.inetAddresses()
                            .forEach(address -> candidates.add(new Candidate(
                                    network.getName() + " " + network.getDisplayName(), network.getIndex(), address)));
                }
            }
        } catch (SocketException e) {
            return Optional.empty(); // That is how the JDK reports a machine with no interface.
        }
        return best(candidates);
    }

    static Optional<InetAddress> best(List<Candidate> candidates) {
        return candidates.stream()
                .filter(candidate -> candidate.address() instanceof Inet4Address ipv4 && !ipv4.isLoopbackAddress())
                .min(Comparator.comparing(Candidate::isVirtual)
                        .thenComparing(candidate -> candidate.address().isLinkLocalAddress())
                        .thenComparing(Candidate::index))
                .map(Candidate::address);
    }
}
