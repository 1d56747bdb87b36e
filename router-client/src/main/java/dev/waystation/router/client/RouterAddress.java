package dev.waystation.router.client;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.wire.Unicode;
import dev.waystation.router.client.internal.text.HostNames;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a router listens, and how to reach it. Immutable; the host is looked up only when a connection is made. */
public final class RouterAddress {
    private static final String FORMS = "use host, host:port, [::1]:port or an IPv6 address such as ::1,"
            + " after tls://, ws:// or wss:// if need be";
    private static final int MAX_ROUTERS = 16;
    private static final int MAX_PORT = 0xFFFF;
    private static final String PORTS = "the port must be a number from 1 to " + MAX_PORT;
    private static final String ROOT = "/";
    private static final String VIA = "via";
    private static final String PATH = "path";
    private static final String PIN = "pin";

    // Possessive, since TeaVM otherwise takes a frame of the stack for each character of a class.
    private static final Pattern URL = Pattern.compile("(?s)([A-Za-z]++)://([^/?]*+)(/[^?]*+)?(?:\\?(.*))?");
    private static final Pattern BRACKETED = Pattern.compile("\\[(.*:.*)\\](?::(.*))?");
    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:]*+):([^:]*+)");
    private static final Pattern PORT = Pattern.compile("[0-9]{1,5}");

    // Characters that need no escaping in a request line or in a link's parameter.
    private static final Pattern PLAIN_PATH = Pattern.compile("/[A-Za-z0-9/._~-]{0,254}");

    private final Transport transport;
    private final String host;
    private final int port;
    private final String path;
    private final @Nullable Fingerprint pin;
    private final @Nullable RouterAddress otherwise;

    private RouterAddress(Transport transport, String host, int port, String path, @Nullable Fingerprint pin) {
        this(transport, host, port, path, pin, null);
    }

    private RouterAddress(
            Transport transport,
            String host,
            int port,
            String path,
            @Nullable Fingerprint pin,
            @Nullable RouterAddress otherwise) {
        require(!host.isEmpty(), "it has no host");
        require(HostNames.isValid(host), "the host is neither a name nor an IP address");
        require(port >= 1 && port <= MAX_PORT, PORTS);
        require(PLAIN_PATH.matcher(path).matches(), "a path is a / and up to 254 letters, digits and /._~-");
        require(path.equals(ROOT) || transport.isWebSocket(), "only ws:// and wss:// have a path");
        require(pin == null || transport.isEncrypted(), "only tls:// and wss:// have a certificate to pin");
        this.transport = transport;
        this.host = HostNames.normalize(host);
        this.port = port;
        this.path = path;
        this.pin = pin;
        this.otherwise = otherwise;
    }

    /**
     * Reads an address as people type it, with or without spaces around it: {@code host}, {@code host:port},
     * {@code [::1]:port} or a bare IPv6 address for plain TCP; and {@code tls://host:port}, {@code ws://host:port/path} or
     * {@code wss://host:port/path}. An encrypted one may end in {@code ?pin=} and a {@link Fingerprint}. A port that is left
     * out is 80 for {@code ws}, 443 for {@code wss} and otherwise {@value Protocol#DEFAULT_PORT}. Commas part {@linkplain #or several}.
     *
     * @throws IllegalArgumentException with a message for the player that shows these forms
     */
    public static RouterAddress parse(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(RouterAddress::parseOne)
                .reduce(RouterAddress::or)
                .orElseGet(() -> parseOne(text));
    }

    private static RouterAddress parseOne(String text) {
        String address = Unicode.strip(text, Unicode::isBlank);
        Matcher url = URL.matcher(address);
        try {
            if (!url.matches()) {
                return at(Transport.TCP, address, ROOT, null);
            }
            String path = url.group(3) == null ? ROOT : url.group(3);
            return at(Transport.ofScheme(url.group(1)), url.group(2), path, pinIn(url.group(4)));
        } catch (IllegalArgumentException e) {
            throw invalid(text, e);
        }
    }

    /**
     * A name or an IP address, without brackets, and a port, over plain TCP.
     *
     * @throws IllegalArgumentException if the host is neither, or the port is not from 1 to 65535
     */
    public static RouterAddress of(String host, int port) {
        try {
            return new RouterAddress(Transport.TCP, host, port, ROOT, null);
        } catch (IllegalArgumentException e) {
            throw invalid(host + ":" + port, e);
        }
    }

    /**
     * The address of a socket, such as an embedded router's, over plain TCP.
     *
     * @throws IllegalArgumentException if the port is 0
     */
    public static RouterAddress of(InetSocketAddress address) {
        String host = address.isUnresolved()
                ? address.getHostString()
                : address.getAddress().getHostAddress();
        return of(host, address.getPort());
    }

    /** Reads what {@link #authority} and {@link #linkParameters} wrote, and ignores other parameters. */
    static RouterAddress fromLink(String authority, Map<String, String> parameters) {
        String via = parameters.get(VIA);
        String pin = parameters.get(PIN);
        try {
            return at(
                    via == null ? impliedTransport(pin != null) : Transport.ofScheme(via),
                    authority,
                    parameters.getOrDefault(PATH, ROOT),
                    pin == null ? null : Fingerprint.parse(pin));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the link names no router: " + e.getMessage(), e);
        }
    }

    /** All but the host and port, in order. No name or value needs escaping. */
    Map<String, String> linkParameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        if (transport != impliedTransport(pin != null)) {
            parameters.put(VIA, transport.scheme());
        }
        if (!path.equals(ROOT)) {
            parameters.put(PATH, path);
        }
        if (pin != null) {
            parameters.put(PIN, pin.toString());
        }
        return parameters;
    }

    /** This router in a link that has already named one of the same transport and path. */
    String asAlternative() {
        return authority().replace("[", "%5B").replace("]", "%5D") + (pin == null ? "" : "~" + pin);
    }

    /** Reads what {@link #asAlternative} wrote after this router. One that has lost its pin is refused. */
    RouterAddress alternative(String text) {
        String[] parts =
                text.replaceAll("(?i)%5B", "[").replaceAll("(?i)%5D", "]").split("~", 2);
        require((parts.length == 2) == (pin != null), "either each of its routers has a pin, or none");
        return at(transport, parts[0], path, parts.length == 2 ? Fingerprint.parse(parts[1]) : null);
    }

    boolean canHaveAlternative(RouterAddress other) {
        return transport == other.transport && path.equals(other.path) && (pin == null) == (other.pin == null);
    }

    private static Transport impliedTransport(boolean pinned) {
        return pinned ? Transport.TLS : Transport.TCP;
    }

    private static RouterAddress at(Transport transport, String authority, String path, @Nullable Fingerprint pin) {
        Matcher parts = BRACKETED.matcher(authority);
        if (!parts.matches() && !parts.usePattern(HOST_AND_PORT).matches()) {
            return new RouterAddress(transport, authority, transport.defaultPort, path, pin);
        }
        String port = parts.group(2);
        require(port == null || PORT.matcher(port).matches(), PORTS);
        return new RouterAddress(
                transport, parts.group(1), port == null ? transport.defaultPort : Integer.parseInt(port), path, pin);
    }

    private static @Nullable Fingerprint pinIn(@Nullable String query) {
        if (query == null) {
            return null;
        }
        require(query.startsWith(PIN + "="), "only pin= can follow the ?");
        return Fingerprint.parse(query.substring(PIN.length() + 1));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    private static IllegalArgumentException invalid(String text, IllegalArgumentException problem) {
        return new IllegalArgumentException(
                Printable.quote(text) + " is not a router address: " + problem.getMessage() + "; " + FORMS);
    }

    /**
     * This router or, if it does not answer, that one: for the routers of a fleet, any of which will do. The getters, and the
     * link of an invite that is made from it, give the first.
     *
     * @throws IllegalArgumentException for more than 16 in all
     */
    public RouterAddress or(RouterAddress other) {
        require(each().size() + other.each().size() <= MAX_ROUTERS, "at most " + MAX_ROUTERS + " routers can be tried");
        return new RouterAddress(transport, host, port, path, pin, otherwise == null ? other : otherwise.or(other));
    }

    /** Every router that this {@linkplain #or stands for}, in order. */
    public List<RouterAddress> each() {
        List<RouterAddress> all = new ArrayList<>();
        for (RouterAddress at = this; at != null; at = at.otherwise) {
            all.add(new RouterAddress(at.transport, at.host, at.port, at.path, at.pin));
        }
        return all;
    }

    /**
     * The same host and port over another transport.
     *
     * @throws IllegalArgumentException if that transport has no use for this address's pin or path
     */
    public RouterAddress over(Transport transport) {
        return new RouterAddress(
                transport, host, port, path, pin, otherwise == null ? null : otherwise.over(transport));
    }

    /** This address over TLS, accepting that one certificate alone, whoever signed it and whatever names and dates it has. */
    public RouterAddress pinned(Fingerprint certificate) {
        return new RouterAddress(
                transport.isWebSocket() ? Transport.WSS : Transport.TLS,
                host,
                port,
                path,
                certificate,
                otherwise == null ? null : otherwise.pinned(certificate));
    }

    /**
     * The same router under another name, such as the one by which the internet knows a home host.
     *
     * @throws IllegalArgumentException as {@link #of(String, int)} does
     */
    public RouterAddress withHost(String host, int port) {
        RouterAddress place = of(host, port);
        return new RouterAddress(transport, place.host, place.port, path, pin);
    }

    public Transport transport() {
        return transport;
    }

    /** The name or IP address, without brackets. */
    public String host() {
        return host;
    }

    public int port() {
        return port;
    }

    /** Where a reverse proxy serves the router's WebSocket; otherwise {@code /}. */
    public String path() {
        return path;
    }

    /** The only certificate that is accepted. Without one, the certificate must be trusted and must name the host. */
    public Optional<Fingerprint> pin() {
        return Optional.ofNullable(pin);
    }

    /** The host and port, as a link has them. */
    String authority() {
        return (host.indexOf(':') < 0 ? host : "[" + host + "]") + ":" + port;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RouterAddress that
                && transport == that.transport
                && host.equals(that.host)
                && port == that.port
                && path.equals(that.path)
                && Objects.equals(pin, that.pin)
                && Objects.equals(otherwise, that.otherwise);
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The form that {@link #parse} reads back. */
    @Override
    public String toString() {
        return (transport == Transport.TCP ? "" : transport.scheme() + "://")
                + authority()
                + (path.equals(ROOT) ? "" : path)
                + (pin == null ? "" : "?" + PIN + "=" + pin)
                + (otherwise == null ? "" : "," + otherwise);
    }
}
