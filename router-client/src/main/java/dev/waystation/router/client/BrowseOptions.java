package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.time.Durations;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Where to look for sessions, and for how long. Immutable: each setter returns a changed copy. */
public final class BrowseOptions {
    private static final int NO_BROADCAST = 0;
    private static final BrowseOptions NOWHERE = new BrowseOptions(
            NO_BROADCAST, List.of(), List.of(), Duration.ofSeconds(2).toNanos(), false, PropertySet.EMPTY);

    final int broadcastPort;
    final List<InetSocketAddress> probes;
    final List<RouterAddress> routers;
    final long timeoutNanos;
    final boolean allBuilds;
    final PropertySet wanted;

    private BrowseOptions(
            int broadcastPort,
            List<InetSocketAddress> probes,
            List<RouterAddress> routers,
            long timeoutNanos,
            boolean allBuilds,
            PropertySet wanted) {
        this.broadcastPort = broadcastPort;
        this.probes = probes;
        this.routers = routers;
        this.timeoutNanos = timeoutNanos;
        this.allBuilds = allBuilds;
        this.wanted = wanted;
    }

    /** Looks on this machine and, by broadcast, on the network of each of its interfaces. */
    public static BrowseOptions lan() {
        return lan(Protocol.DEFAULT_PORT);
    }

    /** Like {@link #lan()}, for routers whose discovery is on another UDP port. */
    public static BrowseOptions lan(int discoveryPort) {
        if (discoveryPort < 1 || discoveryPort > 0xFFFF) {
            throw new IllegalArgumentException("the discovery port is " + discoveryPort + "; use 1 to 65535");
        }
        return new BrowseOptions(discoveryPort, List.of(), List.of(), NOWHERE.timeoutNanos, false, PropertySet.EMPTY);
    }

    /** Broadcasts nothing, and looks only where {@link #router} and {@link #probe} say. */
    public static BrowseOptions withoutLan() {
        return NOWHERE;
    }

    /** Also asks this router, such as a public one or one from the player's favourites. */
    public BrowseOptions router(RouterAddress router) {
        if (routers.size() == SessionBrowser.MAX_ROUTERS) {
            throw new IllegalArgumentException("one search can ask at most " + SessionBrowser.MAX_ROUTERS + " routers");
        }
        return new BrowseOptions(broadcastPort, probes, with(routers, router), timeoutNanos, allBuilds, wanted);
    }

    /** Also sends the discovery probe to this IPv4 address and UDP port, for a machine that broadcasts do not reach. */
    public BrowseOptions probe(InetSocketAddress target) {
        if (!(target.getAddress() instanceof Inet4Address) || target.getPort() == 0) {
            throw new IllegalArgumentException(
                    "cannot probe " + target + "; discovery needs an IPv4 address and a port");
        }
        return new BrowseOptions(broadcastPort, with(probes, target), routers, timeoutNanos, allBuilds, wanted);
    }

    /** The one deadline for finding routers and asking them all. The default is 2 s. */
    public BrowseOptions timeout(Duration timeout) {
        return new BrowseOptions(
                broadcastPort, probes, routers, Durations.positiveNanos("timeout", timeout), allBuilds, wanted);
    }

    /** Also lists the sessions of other games and versions, which this game cannot join. */
    public BrowseOptions allBuilds() {
        return new BrowseOptions(broadcastPort, probes, routers, timeoutNanos, true, wanted);
    }

    /**
     * Lists only the sessions that have this property with exactly this value. orion2re's router has no properties, so its row
     * fails as {@link Reason.Kind#UNSUPPORTED}.
     */
    public BrowseOptions where(String key, String value) {
        return new BrowseOptions(
                broadcastPort, probes, routers, timeoutNanos, allBuilds, SessionQuery.narrow(wanted, key, value));
    }

    boolean broadcasts() {
        return broadcastPort != NO_BROADCAST;
    }

    private static <T> List<T> with(List<T> list, T element) {
        List<T> longer = new ArrayList<>(list);
        longer.add(element);
        return List.copyOf(longer);
    }
}
