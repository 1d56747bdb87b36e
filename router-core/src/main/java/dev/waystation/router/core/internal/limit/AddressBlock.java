package dev.waystation.router.core.internal.limit;

import java.net.InetAddress;

/**
 * Where a client connects from, for quotas and bans: an IPv4 address or an IPv6 /64, as any subscriber has a whole one. No
 * routed /64 starts with 32 zero bits, so one number holds either. It is comparable so that, in a hash map, a bucket of
 * chosen collisions becomes a tree.
 */
public record AddressBlock(long prefix) implements Comparable<AddressBlock> {
    public static AddressBlock of(InetAddress address) {
        byte[] bytes = address.getAddress();
        long prefix = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            prefix = prefix << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return new AddressBlock(prefix);
    }

    @Override
    public int compareTo(AddressBlock other) {
        return Long.compare(prefix, other.prefix);
    }
}
