package dev.waystation.router.core.internal;

import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Counts the connections from each address. An IPv6 /64 is one address, as any subscriber has a whole one. */
final class AddressQuota {
    private static final int PREFIX_BYTES = 8;

    private final long limit;

    // Keys that are comparable, so that a bucket of chosen collisions becomes a tree.
    private final Map<ByteBuffer, Integer> counts = new HashMap<>();

    AddressQuota(long limit) {
        this.limit = limit;
    }

    boolean tryAdd(InetAddress address) {
        if (address.isLoopbackAddress()) {
            return true;
        }
        ByteBuffer key = key(address);
        if (counts.getOrDefault(key, 0) >= limit) {
            return false;
        }
        counts.merge(key, 1, Integer::sum);
        return true;
    }

    void remove(InetAddress address) {
        counts.computeIfPresent(key(address), (key, count) -> count == 1 ? null : count - 1);
    }

    private static ByteBuffer key(InetAddress address) {
        byte[] bytes = address.getAddress();
        return ByteBuffer.wrap(bytes, 0, Math.min(bytes.length, PREFIX_BYTES));
    }
}
