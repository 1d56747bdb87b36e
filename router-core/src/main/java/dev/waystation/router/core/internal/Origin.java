package dev.waystation.router.core.internal;

import java.net.InetAddress;
import java.util.Comparator;

/**
 * Where a client connects from, for quotas and bans: an IPv4 address or an IPv6 /64, as any subscriber has a whole one.
 * It is comparable so that, in a hash map, a bucket of chosen collisions becomes a tree.
 */
record Origin(boolean ipv6, long prefix) implements Comparable<Origin> {
    private static final Comparator<Origin> ORDER =
            Comparator.comparing(Origin::ipv6).thenComparingLong(Origin::prefix);

    static Origin of(InetAddress address) {
        byte[] bytes = address.getAddress();
        long prefix = 0;
        for (int i = 0; i < Math.min(bytes.length, Long.BYTES); i++) {
            prefix = prefix << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return new Origin(bytes.length > Long.BYTES, prefix);
    }

    @Override
    public int compareTo(Origin other) {
        return ORDER.compare(this, other);
    }
}
