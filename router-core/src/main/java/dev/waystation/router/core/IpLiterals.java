package dev.waystation.router.core;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads IP addresses. The JDK would ask DNS about a mistyped one, and would guess at {@code 10.1} and {@code 010.0.0.1}. */
final class IpLiterals {
    private static final int IPV6_BYTES = 16;
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern GROUP = Pattern.compile("[0-9A-Fa-f]{1,4}");

    private IpLiterals() {}

    /** Null unless the text is an address. One that is IPv4 mapped into IPv6 comes back as IPv4. */
    static @Nullable InetAddress parse(String text) {
        byte[] bytes = text.contains(":") ? ipv6(text) : ipv4(text);
        try {
            return bytes == null ? null : InetAddress.getByAddress(bytes);
        } catch (IOException e) {
            throw new IllegalStateException("the JDK takes every address of 4 or 16 bytes", e);
        }
    }

    private static byte @Nullable [] ipv4(String text) {
        if (!IPV4.matcher(text).matches()) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES);
        for (String octet : text.split("\\.", -1)) {
            bytes.put((byte) Integer.parseInt(octet));
        }
        return bytes.array();
    }

    private static byte @Nullable [] ipv6(String text) {
        int gap = text.indexOf("::");
        ByteBuffer head = groups(gap < 0 ? "" : text.substring(0, gap), false);
        ByteBuffer tail = groups(gap < 0 ? text : text.substring(gap + 2), true);
        if (head == null || tail == null) {
            return null;
        }
        int zeros = IPV6_BYTES - head.remaining() - tail.remaining();
        if (gap < 0 ? zeros != 0 : zeros <= 0) {
            return null;
        }
        return ByteBuffer.allocate(IPV6_BYTES)
                .put(head)
                .put(new byte[zeros])
                .put(tail)
                .array();
    }

    private static @Nullable ByteBuffer groups(String text, boolean mayEndInIpv4) {
        String[] groups = text.isEmpty() ? new String[0] : text.split(":", -1);
        ByteBuffer bytes = ByteBuffer.allocate(groups.length * Integer.BYTES);
        for (int i = 0; i < groups.length; i++) {
            byte[] ipv4 = mayEndInIpv4 && i == groups.length - 1 ? ipv4(groups[i]) : null;
            if (ipv4 != null) {
                bytes.put(ipv4);
            } else if (GROUP.matcher(groups[i]).matches()) {
                bytes.putShort((short) Integer.parseInt(groups[i], 16));
            } else {
                return null;
            }
        }
        return bytes.flip();
    }
}
