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

    boolean hasRoom(InetAddress address) {
        return address.isLoopbackAddress() || counts.getOrDefault(Origin.of(address), 0) < limit;
    }

    void add(InetAddress address) {
        if (!address.isLoopbackAddress()) {
            counts.merge(Origin.of(address), 1, Integer::sum);
        }
    }

    void remove(InetAddress address) {
        counts.computeIfPresent(Origin.of(address), (key, count) -> count == 1 ? null : count - 1);
    }
}
