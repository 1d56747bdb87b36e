package dev.waystation.router.core.internal;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Counts the connections from each {@link Origin}. */
final class AddressQuota {
    private final long limit;
    private final Map<Origin, Integer> counts = new HashMap<>();

    AddressQuota(long limit) {
        this.limit = limit;
    }

    boolean tryAdd(InetAddress address) {
        if (address.isLoopbackAddress()) {
            return true;
        }
        Origin key = Origin.of(address);
        if (counts.getOrDefault(key, 0) >= limit) {
            return false;
        }
        counts.merge(key, 1, Integer::sum);
        return true;
    }

    void remove(InetAddress address) {
        counts.computeIfPresent(Origin.of(address), (key, count) -> count == 1 ? null : count - 1);
    }
}
