package dev.waystation.router.core;

import dev.waystation.protocol.Printable;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The IP addresses that share a prefix, such as {@code 10.0.0.0/8}. Immutable. */
public final class AddressRange {
    private static final Pattern CIDR = Pattern.compile("([0-9A-Fa-f:.]+)(?:/([0-9]{1,3}))?");

    private final InetAddress first;
    private final int prefixLength;

    private AddressRange(InetAddress first, int prefixLength) {
        this.first = first;
        this.prefixLength = prefixLength;
    }

    /**
     * Reads {@code 10.0.0.0/8}, {@code 2001:db8::/32} or a single address. It never looks up a name.
     *
     * @throws IllegalArgumentException for anything else, and for {@code 10.1.2.3/8}, which may mean less than it covers
     */
    public static AddressRange parse(String text) {
        Matcher parts = CIDR.matcher(text.strip());
        InetAddress first = parts.matches() ? IpLiterals.parse(parts.group(1)) : null;
        if (first == null) {
            throw invalid(text, "use an IP address, or a network such as 10.0.0.0/8 or 2001:db8::/32");
        }
        int size = first.getAddress().length * Byte.SIZE;
        int prefixLength = parts.group(2) == null ? size : Integer.parseInt(parts.group(2));
        if (prefixLength > size) {
            throw invalid(text, "the prefix has at most " + size + " bits");
        }
        int lowestBit = bits(first).getLowestSetBit();
        if (lowestBit >= 0 && lowestBit < size - prefixLength) {
            throw invalid(text, "it has bits set after the first " + prefixLength + "; clear them, or drop the /");
        }
        return new AddressRange(first, prefixLength);
    }

    /** An IPv4 range holds no IPv6 address, and the other way round. */
    public boolean contains(InetAddress address) {
        byte[] ours = first.getAddress();
        byte[] theirs = address.getAddress();
        if (ours.length != theirs.length) {
            return false;
        }
        int at = Arrays.mismatch(ours, theirs);
        return at < 0 || at * Byte.SIZE + Integer.numberOfLeadingZeros((ours[at] ^ theirs[at]) << 24) >= prefixLength;
    }

    int prefixLength() {
        return prefixLength;
    }

    BigInteger firstNumber() {
        return numberOf(first);
    }

    BigInteger lastNumber() {
        int freeBits = first.getAddress().length * Byte.SIZE - prefixLength;
        return firstNumber().add(BigInteger.ONE.shiftLeft(freeBits)).subtract(BigInteger.ONE);
    }

    /** A bit above the address's own keeps IPv4 and IPv6 apart. */
    static BigInteger numberOf(InetAddress address) {
        return bits(address).setBit(address.getAddress().length * Byte.SIZE);
    }

    private static BigInteger bits(InetAddress address) {
        return new BigInteger(1, address.getAddress());
    }

    private static IllegalArgumentException invalid(String text, String problem) {
        return new IllegalArgumentException(Printable.quote(text) + " is not an address range: " + problem);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AddressRange that && first.equals(that.first) && prefixLength == that.prefixLength;
    }

    @Override
    public int hashCode() {
        return 31 * first.hashCode() + prefixLength;
    }

    /** The form that {@link #parse} reads back. */
    @Override
    public String toString() {
        return first.getHostAddress() + "/" + prefixLength;
    }
}
