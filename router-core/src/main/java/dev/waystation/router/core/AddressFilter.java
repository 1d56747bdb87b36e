package dev.waystation.router.core;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The addresses that a router serves: those that are allowed and not denied. Immutable, and quick with long lists too. */
public final class AddressFilter {
    private static final AddressFilter ANYONE = of(List.of(), List.of());

    // From the first number of each range to its last. No two overlap.
    private final NavigableMap<BigInteger, BigInteger> allowed;
    private final NavigableMap<BigInteger, BigInteger> denied;

    /** As they were given, for a filter that denies more. */
    private final List<AddressRange> deniedRanges;

    private final Map<AddressRange, String> explanations;

    private AddressFilter(
            NavigableMap<BigInteger, BigInteger> allowed,
            Collection<AddressRange> denied,
            Map<AddressRange, String> explanations) {
        this.explanations = explanations;
        this.allowed = allowed;
        this.denied = index(denied);
        this.deniedRanges = List.copyOf(denied);
    }

    public static AddressFilter anyone() {
        return ANYONE;
    }

    /** With no range allowed, all are. Loopback gets no favour. */
    public static AddressFilter of(Collection<AddressRange> allowed, Collection<AddressRange> denied) {
        return new AddressFilter(index(allowed), denied, Map.of());
    }

    /** A filter like this one that denies these ranges too, each with the words that its players are told. */
    public AddressFilter denying(Map<AddressRange, String> more) {
        Map<AddressRange, String> all = new HashMap<>(explanations);
        all.putAll(more);
        return new AddressFilter(
                allowed,
                Stream.concat(deniedRanges.stream(), more.keySet().stream()).toList(),
                all);
    }

    /** What a player at an address that does not pass is told: the words of the narrowest range that has any. */
    public String explain(InetAddress address) {
        return explanations.entrySet().stream()
                .filter(entry -> entry.getKey().contains(address))
                .max(Comparator.comparingInt(entry -> entry.getKey().prefixLength()))
                .map(Map.Entry::getValue)
                .orElse("this router does not serve your address");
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
