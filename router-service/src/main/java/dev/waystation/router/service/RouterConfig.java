package dev.waystation.router.service;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.service.internal.websocket.OriginPolicy;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A router that has not been started. Immutable: each setter returns a changed copy. Give it to {@code Multiplayer.host},
 * or {@link #start} it yourself.
 */
public final class RouterConfig implements RouterStarter {
    /** Changed only while a copy is being made. */
    static final class Values {
        @Nullable
        InetAddress host;

        int port = Protocol.DEFAULT_PORT;
        boolean discovery;
        int discoveryPort = Protocol.DEFAULT_PORT;

        @Nullable
        String id;

        boolean udp = true;
        OptionalInt udpPort = OptionalInt.empty();
        String udpPublicHost = "";
        int udpPublicPort;
        String name = "Waystation";
        Limits limits = Limits.defaults();
        boolean nativeSockets = true;

        @Nullable
        FleetDirectory directory;

        @Nullable
        TlsIdentity tls;

        boolean tlsOnly;
        OptionalInt webSocketPort = OptionalInt.empty();
        OriginPolicy origins = OriginPolicy.OWN_HOST;
        List<AddressRange> trustedProxies = List.of();
        List<AddressRange> trustedHttpProxies = List.of();
        List<String> publicAddresses = List.of();
        AddressFilter filter = AddressFilter.anyone();

        @Nullable
        AccessKey accessKey;

        @Nullable
        TokenVerifier tokens;

        @Nullable
        Path state;
    }

    final Values values;

    RouterConfig() {
        this(new Values());
    }

    private RouterConfig(Values values) {
        this.values = values;
    }

    /**
     * Listens on this address only, and answers discovery only where that address can be reached. Without it, the router
     * listens on every IPv4 and IPv6 address of the machine.
     */
    public RouterConfig host(InetAddress host) {
        return with(copy -> copy.host = host);
    }

    /** The TCP port; 0 picks a free one, which {@link Router#port} and discovery then give. */
    public RouterConfig port(int port) {
        return with(copy -> copy.port = checkPort("port", port));
    }

    /** Whether browsers on the local network can find the router. Discovery is IPv4 only. */
    public RouterConfig discovery(boolean on) {
        return with(copy -> copy.discovery = on);
    }

    /** The UDP port of discovery, which several routers on one machine can share; 0 picks a free one. */
    public RouterConfig discoveryPort(int port) {
        return with(copy -> copy.discoveryPort = checkPort("discovery port", port));
    }

    /** Whether latest values and unreliable messages may use UDP, as they do by default. Without it they stay on each link. */
    public RouterConfig udp(boolean on) {
        return with(copy -> copy.udp = on);
    }

    /** The UDP port for those; 0 picks a free one. By default it is the one after the TCP port, or any if that is taken. */
    public RouterConfig udpPort(int port) {
        return with(copy -> copy.udpPort = OptionalInt.of(checkPort("UDP port", port)));
    }

    /**
     * Where players send their datagrams, for a router behind a balancer or a forwarded port of another number.
     *
     * @param host a name or an IP address; empty for the address that each player dialled
     * @throws IllegalArgumentException if the host is neither, or the port is not 1 to 65535
     */
    public RouterConfig udpPublicAddress(String host, int port) {
        if (!host.matches("[\\w.:-]{0,255}") || port < 1 || port > 0xFFFF) {
            throw new IllegalArgumentException("the public UDP address has the host \"" + Printable.escape(host)
                    + "\" and the port " + port + "; use a host name or an IP address, and a port from 1 to 65535");
        }
        return with(copy -> {
            copy.udpPublicHost = host;
            copy.udpPublicPort = port;
        });
    }

    /** The id in discovery and session lists, cut to 63 bytes. By default each start makes a random one. */
    public RouterConfig id(String id) {
        return with(copy -> copy.id = id);
    }

    /** The name that browsers show, cut to 63 bytes. */
    public RouterConfig name(String name) {
        return with(copy -> copy.name = name);
    }

    /** Unless these set the memory, it is lowered to what this JVM allows outside its heap. */
    public RouterConfig limits(Limits limits) {
        return with(copy -> copy.limits = limits);
    }

    /** Offers TLS beside plain connections, on the TCP port and on the WebSocket port. */
    public RouterConfig tls(TlsIdentity identity) {
        return with(copy -> copy.tls = identity);
    }

    /** Whether to refuse whoever does not use {@link #tls}, which includes every orion2re client. */
    public RouterConfig tlsOnly(boolean only) {
        return with(copy -> copy.tlsOnly = only);
    }

    /** Also takes WebSockets, on a TCP port of their own; 0 picks a free one. */
    public RouterConfig webSocketPort(int port) {
        return with(copy -> copy.webSocketPort = OptionalInt.of(checkPort("WebSocket port", port)));
    }

    /**
     * The web pages that may open a WebSocket: {@code https://play.example}, {@code https://*.example.com}, or {@code *} for
     * all. With none, those are the pages of the host that the browser dials, and of the player's own machine.
     *
     * @throws IllegalArgumentException if one is no origin
     */
    public RouterConfig allowedOrigins(List<String> origins) {
        return with(copy -> copy.origins = OriginPolicy.of(origins));
    }

    /**
     * Every connection from these addresses must start with a PROXY header, whose address then counts for quotas, bans and
     * the log. From anywhere else, such a header is a protocol error.
     */
    public RouterConfig trustedProxies(List<AddressRange> balancers) {
        return with(copy -> copy.trustedProxies = List.copyOf(balancers));
    }

    /**
     * On the WebSocket port, a request from these addresses names its player in {@code X-Forwarded-For}, and that address then
     * counts for quotas, bans and the log. Only the entries that these proxies appended are believed.
     */
    public RouterConfig trustedHttpProxies(List<AddressRange> proxies) {
        return with(copy -> copy.trustedHttpProxies = List.copyOf(proxies));
    }

    /**
     * What invites name, whatever address their player dialled. Each is written as the client's {@code RouterAddress} reads it,
     * such as {@code play.example:47800} or {@code wss://play.example/game}, and a client picks the one most like its own.
     *
     * @throws IllegalArgumentException for more than 8, or for one that is not 1 to 255 ASCII characters without spaces
     */
    public RouterConfig publicAddresses(List<String> addresses) {
        if (addresses.size() > Addresses.MAX_COUNT
                || !addresses.stream().allMatch(text -> text.matches("[!-~]{1,255}"))) {
            throw new IllegalArgumentException("a router can have up to " + Addresses.MAX_COUNT
                    + " public addresses, each of 1 to 255 ASCII characters without spaces");
        }
        return with(copy -> copy.publicAddresses = List.copyOf(addresses));
    }

    /** Serves only the addresses that pass. Behind a trusted proxy it judges the player's address. */
    public RouterConfig restrict(AddressFilter filter) {
        return with(copy -> copy.filter = filter);
    }

    /**
     * Makes the router private: only clients with the same {@code accessKey} get in, and no orion2re client does.
     *
     * @throws IllegalArgumentException if the key is blank
     */
    public RouterConfig accessKey(String key) {
        AccessKey checked = new AccessKey(key);
        return with(copy -> copy.accessKey = checked);
    }

    /** Seats only players whose token this verifier accepts, and takes their accounts from it. Keys then give no account. */
    public RouterConfig requireTokens(TokenVerifier verifier) {
        return with(copy -> copy.tokens = verifier);
    }

    /**
     * Makes games outlive a restart. {@link Router#close} saves the sessions to this file, and the next router that starts
     * with it takes them over. A file that is damaged or too old is set aside, with a warning in the log.
     */
    public RouterConfig state(Path file) {
        return with(copy -> copy.state = file);
    }

    /**
     * Makes this a router of a fleet. A directory serves one start of one router, and whoever opened it closes it after that
     * router. A second {@link #start} with it throws {@link IllegalStateException}.
     */
    public RouterConfig directory(FleetDirectory directory) {
        return with(copy -> copy.directory = directory);
    }

    /** For tests of the path that machines without epoll take. */
    RouterConfig portableSockets() {
        return with(copy -> copy.nativeSockets = false);
    }

    /**
     * Starts a new router on a thread of its own, and blocks until it listens. After a failure no thread or socket is left.
     *
     * @throws PortInUseException if the TCP or the UDP port is taken
     * @throws IOException if it cannot listen for another reason, or cannot use its certificate
     * @throws IllegalArgumentException if the settings do not fit each other, or the memory does not fit this JVM
     */
    @Override
    public Router start() throws IOException {
        return Router.start(values, /* standsBy= */ false);
    }

    /**
     * Like {@link #start}, but discovery stays off until {@link Router#takeOver}. If a port is in use, as when two games run on
     * one machine, it takes free ones.
     */
    @Override
    public Router standBy() throws IOException {
        try {
            return Router.start(values, /* standsBy= */ true);
        } catch (PortInUseException taken) {
            return Router.start(with(RouterConfig::freePorts).values, /* standsBy= */ true);
        }
    }

    private static void freePorts(Values values) {
        values.port = 0;
        values.udpPort = OptionalInt.empty();
        values.webSocketPort = values.webSocketPort.isPresent() ? OptionalInt.of(0) : OptionalInt.empty();
    }

    private RouterConfig with(Consumer<Values> change) {
        Values copy = new Values();
        copy.host = values.host;
        copy.port = values.port;
        copy.discovery = values.discovery;
        copy.discoveryPort = values.discoveryPort;
        copy.udp = values.udp;
        copy.udpPort = values.udpPort;
        copy.udpPublicHost = values.udpPublicHost;
        copy.udpPublicPort = values.udpPublicPort;
        copy.id = values.id;
        copy.name = values.name;
        copy.limits = values.limits;
        copy.nativeSockets = values.nativeSockets;
        copy.tls = values.tls;
        copy.tlsOnly = values.tlsOnly;
        copy.webSocketPort = values.webSocketPort;
        copy.origins = values.origins;
        copy.trustedProxies = values.trustedProxies;
        copy.trustedHttpProxies = values.trustedHttpProxies;
        copy.publicAddresses = values.publicAddresses;
        copy.filter = values.filter;
        copy.accessKey = values.accessKey;
        copy.tokens = values.tokens;
        copy.state = values.state;
        copy.directory = values.directory;
        change.accept(copy);
        return new RouterConfig(copy);
    }

    private static int checkPort(String what, int port) {
        if (port < 0 || port > 0xFFFF) {
            throw new IllegalArgumentException(
                    "the " + what + " is " + port + "; use 1 to 65535, or 0 for any free port");
        }
        return port;
    }
}
