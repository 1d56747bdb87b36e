package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a router listens. Immutable; the host is looked up only when a connection is made. */
public final class RouterAddress {
    private static final String FORMS = "use host, host:port, [::1]:port or an IPv6 address such as ::1";
    private static final int MAX_PORT = 0xFFFF;
    private static final int MAX_HOST_CHARS = 254;

    // Text pasted from a chat or a web page often has no-break or zero-width spaces around it.
    private static final Pattern PADDED = Pattern.compile("(?s)[\\s\\p{Z}\\p{Cf}]*+(.*[^\\s\\p{Z}\\p{Cf}])?.*");
    private static final Pattern BRACKETED = Pattern.compile("\\[(.*:.*)\\](?::(.*))?");
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:]*):([^:]*)");
    private static final Pattern PORT = Pattern.compile("[0-9]{1,5}");
    private static final Pattern NAME =
            Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_-]*(\\.[A-Za-z0-9_][A-Za-z0-9_-]*)*\\.?");
    private static final Pattern NUMERIC = Pattern.compile("[0-9.]+");
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern IPV6 = Pattern.compile("([0-9A-Fa-f:.]+)(%[\\w.-]+)?");

    private final String host;
    private final int port;

    private RouterAddress(String host, int port) {
        this.host = host;
        this.port = port;
    }

    /**
     * Reads an address as people type it: {@code host}, {@code host:port}, {@code [::1]:port} or a bare IPv6 address,
     * with or without spaces around it. The port is {@value Protocol#DEFAULT_PORT} if it is left out.
     *
     * @throws IllegalArgumentException with a message for the player that shows these forms
     */
    public static RouterAddress parse(String text) {
        Matcher padded = PADDED.matcher(text);
        String address = padded.matches() && padded.group(1) != null ? padded.group(1) : "";
        Matcher parts = BRACKETED.matcher(address);
        if (!parts.matches() && !parts.usePattern(HOST_AND_PORT).matches()) {
            return checked(text, address, Protocol.DEFAULT_PORT);
        }
        String port = parts.group(2);
        if (port != null && !PORT.matcher(port).matches()) {
            throw invalid(text, "the port must be a number from 1 to " + MAX_PORT);
        }
        return checked(text, parts.group(1), port == null ? Protocol.DEFAULT_PORT : Integer.parseInt(port));
    }

    /**
     * A name or an IP address, without brackets, and a port.
     *
     * @throws IllegalArgumentException if the host is neither, or the port is not from 1 to 65535
     */
    public static RouterAddress of(String host, int port) {
        return checked(host + ":" + port, host, port);
    }

    /**
     * The address of a socket, such as an embedded router's.
     *
     * @throws IllegalArgumentException if the port is 0
     */
    public static RouterAddress of(InetSocketAddress address) {
        String host = address.isUnresolved()
                ? address.getHostString()
                : address.getAddress().getHostAddress();
        return of(host, address.getPort());
    }

    private static RouterAddress checked(String text, String host, int port) {
        if (host.isEmpty()) {
            throw invalid(text, "it has no host");
        }
        if (!isHost(host)) {
            throw invalid(text, "the host is neither a name nor an IP address");
        }
        if (port < 1 || port > MAX_PORT) {
            throw invalid(text, "the port must be a number from 1 to " + MAX_PORT);
        }
        // The zone of an IPv6 address names an interface, whose letter case matters.
        return new RouterAddress(host.indexOf('%') < 0 ? host.toLowerCase(Locale.ROOT) : host, port);
    }

    private static boolean isHost(String host) {
        if (host.length() > MAX_HOST_CHARS) {
            return false;
        }
        if (host.indexOf(':') >= 0) {
            return isIpv6(host);
        }
        // The JDK would read "47800" or "192.168.1" as an address that nobody meant.
        return (NUMERIC.matcher(host).matches() ? IPV4 : NAME).matcher(host).matches();
    }

    private static boolean isIpv6(String host) {
        Matcher parts = IPV6.matcher(host);
        try {
            return parts.matches() && new URI("//[" + parts.group(1) + "]").getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static IllegalArgumentException invalid(String text, String problem) {
        return new IllegalArgumentException(
                Printable.quote(text) + " is not a router address: " + problem + "; " + FORMS);
    }

    /** The name or IP address, without brackets. */
    public String host() {
        return host;
    }

    public int port() {
        return port;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RouterAddress that && host.equals(that.host) && port == that.port;
    }

    @Override
    public int hashCode() {
        return 31 * host.hashCode() + port;
    }

    /** The form that {@link #parse} reads back. */
    @Override
    public String toString() {
        return (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + port;
    }
}
