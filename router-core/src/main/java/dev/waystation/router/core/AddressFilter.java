package dev.waystation.router.core;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The addresses that a router serves: those that are allowed and not denied. Immutable, and quick with long lists too. */
public final class AddressFilter {
    private static final AddressFilter ANYONE = of(List.of(), List.of());

    // From the first number of each range to its last. No two overlap.
    private final NavigableMap<BigInteger, BigInteger> allowed;
    private final NavigableMap<BigInteger, BigInteger> denied;

    private AddressFilter(Collection<AddressRange> allowed, Collection<AddressRange> denied) {
        this.allowed = index(allowed);
        this.denied = index(denied);
    }

    public static AddressFilter anyone() {
        return ANYONE;
    }

    /** With no range allowed, all are. Loopback gets no favour. */
    public static AddressFilter of(Collection<AddressRange> allowed, Collection<AddressRange> denied) {
        return new AddressFilter(allowed, denied);
    }

    /** Whether it passes the allow list. It may still be {@linkplain #isDenied denied}. */
    public boolean isAllowed(InetAddress address) {
        return allowed.isEmpty() || covers(allowed, AddressRange.numberOf(address));
    }

    public boolean isDenied(InetAddress address) {
        return !denied.isEmpty() && covers(denied, AddressRange.numberOf(address));
    }

    /** Two ranges are either apart or one inside the other, so it is enough to keep the outermost. */
    private static NavigableMap<BigInteger, BigInteger> index(Collection<AddressRange> ranges) {
        NavigableMap<BigInteger, BigInteger> index = new TreeMap<>();
        ranges.stream()
                .sorted(Comparator.comparingInt(AddressRange::prefixLength))
                .forEachOrdered(range -> {
                    if (!covers(index, range.firstNumber())) {
                        index.put(range.firstNumber(), range.lastNumber());
                    }
                });
        return index;
    }

    private static boolean covers(NavigableMap<BigInteger, BigInteger> ranges, BigInteger number) {
        Map.Entry<BigInteger, BigInteger> range = ranges.floorEntry(number);
        return range != null && number.compareTo(range.getValue()) <= 0;
    }
}
