package dev.waystation.router.portmap;

import dev.waystation.router.portmap.MappingStatus.Kind;
import dev.waystation.router.portmap.internal.Gateway;
import dev.waystation.router.portmap.internal.Gateway.Lease;
import dev.waystation.router.portmap.internal.Ipv4;
import dev.waystation.router.portmap.internal.Port;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which gateway to ask for what, and remembers what it granted. It owns no thread or clock. */
final class Mapper {
    private static final Logger LOG = LoggerFactory.getLogger(Mapper.class);

    /** Far under a lease's lifetime, because a gateway that restarts forgets its mappings and may get a new address. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private static final String BY_HAND = ", or forward the port on it by hand";

    private final List<Gateway.Finder> finders;
    private final List<Port> ports;
    private final Map<Port, Lease> leases = new HashMap<>();

    /** The one that granted the leases, and the address to which it forwards. */
    private @Nullable Gateway gateway;

    private @Nullable InetAddress forwardedTo;

    /** The first port is the one that players dial. */
    Mapper(List<Gateway.Finder> finders, List<Port> ports) {
        this.finders = finders;
        this.ports = ports;
    }

    /** Renews the mappings to this address of the machine, or else looks for a gateway that will make them. */
    MappingStatus refresh(InetAddress local) {
        if (!local.equals(forwardedTo)) {
            release();
        }
        if (!(local instanceof Inet4Address) || local.isLoopbackAddress()) {
            return MappingStatus.without(
                    Kind.NO_GATEWAY, "the router is on no IPv4 network, so there is no gateway to ask for a port");
        }
        MappingStatus renewal = gateway == null ? null : ask(gateway, local);
        if (renewal != null && renewal.kind() == Kind.MAPPED) {
            return renewal;
        }
        MappingStatus failure = renewal;
        for (Gateway.Finder finder : finders) {
            for (Gateway found : finder.find(local)) {
                MappingStatus status = ask(found, local);
                if (status.kind() == Kind.MAPPED) {
                    return status;
                }
                failure = failure == null || status.kind() == Kind.NO_PUBLIC_ADDRESS ? status : failure;
            }
        }
        return failure != null
                ? failure
                : MappingStatus.without(
                        Kind.NO_GATEWAY,
                        "no gateway answered, so only the local network can reach " + ports.get(0)
                                + "; switch on UPnP or NAT-PMP in the home router" + BY_HAND);
    }

    /** How long the next {@link #refresh} may wait. */
    Duration pause() {
        return leases.values().stream()
                .map(lease -> lease.lifetime().dividedBy(2))
                .filter(half -> half.compareTo(LONGEST_PAUSE) < 0)
                .min(Duration::compareTo)
                .orElse(LONGEST_PAUSE);
    }

    void release() {
        Gateway holder = gateway;
        if (holder != null) {
            leases.forEach((port, lease) -> {
                try {
                    holder.unmap(port, lease.externalPort());
                } catch (IOException e) {
                    LOG.warn("{} did not remove the mapping of {}: {}", holder, port, e.getMessage());
                }
            });
        }
        leases.clear();
        gateway = null;
    }

    private MappingStatus ask(Gateway candidate, InetAddress local) {
        try {
            Optional<InetAddress> external = candidate.externalAddress();
            if (external.isEmpty() || !Ipv4.isPublic(external.get())) {
                return MappingStatus.without(
                        Kind.NO_PUBLIC_ADDRESS,
                        candidate + " has no public address"
                                + external.map(own -> ", but " + own.getHostAddress())
                                        .orElse("")
                                + ": it is offline, or behind the provider's NAT or a second home router, so forwarding"
                                + " a port on it cannot help; let a friend host, or use a public router");
            }
            InetSocketAddress address = new InetSocketAddress(
                    external.get(), map(candidate, ports.get(0), local).externalPort());
            ports.stream().skip(1).forEach(port -> mapIfPossible(candidate, port, local));
            return new MappingStatus(
                    Kind.MAPPED,
                    "friends on the internet reach the router at " + address.getHostString() + ":" + address.getPort()
                            + ", through " + candidate,
                    Optional.of(address));
        } catch (IOException e) {
            return MappingStatus.without(
                    Kind.REFUSED,
                    candidate + " did not map " + ports.get(0) + ": "
                            + (e.getMessage() != null ? e.getMessage() : "it does not answer")
                            + "; allow that in its settings" + BY_HAND);
        }
    }

    /** Players do without the other ports, so a refusal of one is no failure. */
    private void mapIfPossible(Gateway candidate, Port port, InetAddress local) {
        try {
            map(candidate, port, local);
        } catch (IOException e) {
            LOG.debug("{} did not map {}: {}", candidate, port, e.getMessage());
        }
    }

    /** It asks for the external port that it had, so that invites stay good. */
    private Lease map(Gateway candidate, Port port, InetAddress local) throws IOException {
        Lease before = leases.get(port);
        Lease lease = candidate.map(port, before == null ? port.number() : before.externalPort());
        leases.put(port, lease);
        gateway = candidate;
        forwardedTo = local;
        return lease;
    }
}
