package dev.waystation.router.service.internal.discovery;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.Counter;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which probes are answered. A reply is larger than its probe and a source address can be forged, so a router that
 * answered everyone could be aimed at a stranger.
 */
public final class DiscoveryPolicy {
    /** One source gets at most this fraction of the rate, so that it cannot hide the router from the others. */
    private static final int SOURCE_SHARE = 8;

    private final @Nullable InetAddress host;
    private final long perSecond;
    private final Supplier<List<Subnet>> subnets;
    private final Map<InetAddress, Integer> answersBySource = new HashMap<>();
    private int answers;
    private long secondStart;

    /** {@code host} is the one address that the router listens on, or null for all. */
    public DiscoveryPolicy(@Nullable InetAddress host, long perSecond, Supplier<List<Subnet>> subnets) {
        this.host = host;
        this.perSecond = perSecond;
        this.subnets = subnets;
    }

    /**
     * Returns the counter that the probe belongs to, which is {@link Counter#DISCOVERY_ANSWERED} if it is to be answered.
     *
     * @param sentToHost whether it was addressed to the router's own address, and not broadcast or sent to another
     */
    Counter judge(InetAddress source, boolean sentToHost, long now) {
        boolean welcome = (host == null || sentToHost) ? isLocal(source) : sharesSubnet(host, source);
        if (!welcome) {
            return Counter.DISCOVERY_FOREIGN;
        }
        if (answers == 0 || now - secondStart >= SECONDS.toNanos(1)) {
            secondStart = now;
            answers = 0;
            answersBySource.clear();
        }
        long share = source.isLoopbackAddress() ? perSecond : Math.max(1, perSecond / SOURCE_SHARE);
        if (answers >= perSecond || answersBySource.getOrDefault(source, 0) >= share) {
            return Counter.DISCOVERY_LIMITED;
        }
        answers++;
        answersBySource.merge(source, 1, Integer::sum);
        return Counter.DISCOVERY_ANSWERED;
    }

    private boolean isLocal(InetAddress source) {
        return source.isLoopbackAddress()
                || source.isSiteLocalAddress()
                || source.isLinkLocalAddress()
                || subnets.get().stream().anyMatch(subnet -> subnet.contains(source));
    }

    private boolean sharesSubnet(InetAddress own, InetAddress source) {
        return subnets.get().stream().anyMatch(subnet -> subnet.contains(own) && subnet.contains(source));
    }
}
