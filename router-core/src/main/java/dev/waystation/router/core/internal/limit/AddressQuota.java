package dev.waystation.router.core.internal.limit;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/** Counts the connections from each {@link AddressBlock}. */
final class AddressQuota {
    private final Map<AddressBlock, Integer> counts = new HashMap<>();

    boolean hasRoom(InetAddress address, long limit) {
        return isExempt(address) || counts.getOrDefault(AddressBlock.of(address), 0) < limit;
    }

    void add(InetAddress address) {
        if (!isExempt(address)) {
            counts.merge(AddressBlock.of(address), 1, Integer::sum);
        }
    }

    void remove(InetAddress address) {
        counts.computeIfPresent(AddressBlock.of(address), (key, count) -> count == 1 ? null : count - 1);
    }

    private static boolean isExempt(InetAddress address) {
        return address.isLoopbackAddress() || address.isAnyLocalAddress();
    }
}
