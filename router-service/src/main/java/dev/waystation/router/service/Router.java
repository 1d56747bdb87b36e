package dev.waystation.router.service;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.service.internal.RouterLoop;
import dev.waystation.router.service.internal.discovery.DiscoveryListener;
import dev.waystation.router.service.internal.discovery.LocalAddresses;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.handshake.TrustedProxies;
import dev.waystation.router.service.internal.listener.DatagramListener;
import dev.waystation.router.service.internal.listener.Listeners;
import dev.waystation.router.service.internal.loop.NativeMemory;
import dev.waystation.router.service.internal.loop.Randomness;
import dev.waystation.router.service.internal.tls.ServerTls;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running router. It works on a daemon thread of its own, and logs through SLF4J from another. Every method is safe
 * from any thread.
 *
 * <pre>{@code
 * try (Router router = Router.onLan().name("Ada's machine").start()) {
 *     router.awaitStop();
 * }
 * }</pre>
 */
public final class Router implements RouterStarter.Running {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    private record Ports(InetSocketAddress tcp, OptionalInt webSocket, OptionalInt udp) {}

    private final RouterLoop loop;
    private final String id;
    private final RouterAdmin admin;
    private final InetSocketAddress address;
    private final OptionalInt webSocketPort;
    private final DiscoveryListener discovery;
    private final OptionalInt udpPort;
    private final @Nullable ServerTls tls;

    private Router(
            RouterLoop loop,
            String id,
            RouterAdmin admin,
            Ports ports,
            DiscoveryListener discovery,
            @Nullable ServerTls tls) {
        this.loop = loop;
        this.id = id;
        this.admin = admin;
        this.address = ports.tcp();
        this.webSocketPort = ports.webSocket();
        this.discovery = discovery;
        this.udpPort = ports.udp();
        this.tls = tls;
    }

    /** A router for the local network: every address of this machine, port 47800, discovery on. */
    public static RouterConfig onLan() {
        return new RouterConfig().discovery(true);
    }

    /** A router for this machine alone, as for tests or a game against bots: any free port, discovery off. */
    public static RouterConfig onLoopback() {
        return new RouterConfig().host(InetAddress.getLoopbackAddress()).port(0);
    }

    static Router start(RouterConfig.Values config, boolean standsBy) throws IOException {
        if (config.discovery && config.host instanceof Inet6Address host && !host.isAnyLocalAddress()) {
            throw new IllegalArgumentException("discovery is IPv4 only, so nobody could find a router on "
                    + host.getHostAddress() + "; switch discovery off, or listen on an IPv4 address");
        }
        if (config.tlsOnly && config.tls == null) {
            throw new IllegalArgumentException("a router that takes only TLS needs a certificate");
        }
        Limits limits = NativeMemory.fit(config.limits).check();
        SecureRandom random = Randomness.seeded();
        String id =
                config.id != null ? config.id : "waystation-" + HexFormat.of().toHexDigits(random.nextLong());
        RouterIdentity identity = RouterIdentity.of(id, random.nextInt()).reachedAt(config.publicAddresses);

        ServerTls tls = config.tls == null ? null : new ServerTls(config.tls.source, LOG);
        RouterLoop loop = new RouterLoop(config.nativeSockets, identity, limits, random, tls, LOG);
        try {
            loop.administer(admin -> admin.restrict(config.filter));
            if (config.tokens != null) {
                loop.requireTokens(config.tokens);
            }
            if (config.accessKey != null) {
                loop.requireAccessKey(config.accessKey);
            }
            if (config.state != null) {
                loop.keepStateIn(config.state); // If listening fails, closing puts the sessions back.
            }
            Ports ports = listen(loop, config);
            DiscoveryListener discovery =
                    discovery(loop, config, identity, ports.tcp().getPort());
            if (!standsBy) {
                discovery.open();
            }
            if (config.directory != null) {
                loop.joinFleet(config.directory); // Last, so that a start that fails takes no running router's address.
            }
            RouterAdmin admin = new RouterAdmin(loop, limits, config.filter);
            return new Router(loop, identity.id().text(), admin, ports, discovery, tls);
        } catch (Listeners.PortTaken e) {
            loop.close();
            throw new PortInUseException(e);
        } catch (IOException | RuntimeException e) {
            loop.close();
            throw e;
        }
    }

    private static Ports listen(RouterLoop loop, RouterConfig.Values config) throws IOException {
        TrustedProxies proxies = new TrustedProxies(config.trustedProxies, config.trustedHttpProxies);
        ListenerConfig listener = loop.listenerConfig(proxies, config.tlsOnly);
        InetSocketAddress address = loop.listen(config.host, config.port, listener);
        OptionalInt webSocket = config.webSocketPort;
        if (webSocket.isPresent()) {
            ListenerConfig upgrading = listener.forWebSockets(config.origins);
            webSocket = OptionalInt.of(
                    loop.listen(config.host, webSocket.getAsInt(), upgrading).getPort());
        }
        var udp = new DatagramListener.Settings(config.udpPort, config.udpPublicHost, config.udpPublicPort);
        OptionalInt datagrams = config.udp
                ? OptionalInt.of(loop.serveDatagrams(config.host, address.getPort(), udp))
                : OptionalInt.empty();
        return new Ports(address, webSocket, datagrams);
    }

    private static DiscoveryListener discovery(
            RouterLoop loop, RouterConfig.Values config, RouterIdentity identity, int tcpPort) {
        WireString name = WireString.cut(config.name, Protocol.MAX_NAME_BYTES);
        Discovery.Reply reply = new Discovery.Reply(tcpPort, identity.id(), name);
        return new DiscoveryListener(
                config.discovery ? () -> loop.answerDiscovery(config.host, config.discoveryPort, reply) : null);
    }

    public String id() {
        return id;
    }

    /** The limits in force. */
    public Limits limits() {
        return admin.limits();
    }

    /** For an operator: the sessions, and the means to step in. */
    public RouterAdmin admin() {
        return admin;
    }

    /** The TCP port in use. */
    public int port() {
        return address.getPort();
    }

    /** The port of the WebSockets, if it takes them. */
    public OptionalInt webSocketPort() {
        return webSocketPort;
    }

    /** The UDP port in use, if discovery is on and the router does not {@linkplain RouterConfig#standBy stand by}. */
    public OptionalInt discoveryPort() {
        return discovery.port();
    }

    @Override
    public void markEmbedded() {
        InetAddress game = localAddress().getAddress();
        loop.administer(admin -> {
            admin.markEmbedded(game);
            return true;
        });
    }

    /** Starts any discovery that has waited for this. If that fails the router goes on, and logs a warning. */
    @Override
    public void takeOver() {
        try {
            discovery.open();
        } catch (IOException e) {
            LOG.warn("took over a session, but cannot be found on the local network: {}", e.getMessage());
        }
    }

    @Override
    public OptionalInt udpPort() {
        return udpPort;
    }

    @Override
    public InetSocketAddress localAddress() {
        return address.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port())
                : address;
    }

    @Override
    public InetSocketAddress lanAddress() {
        return address.getAddress().isAnyLocalAddress()
                ? LocalAddresses.ranked().stream()
                        .findFirst()
                        .map(host -> new InetSocketAddress(host, port()))
                        .orElseGet(this::localAddress)
                : address;
    }

    @Override
    public Optional<Fingerprint> fingerprint() {
        return Optional.ofNullable(tls)
                .map(offered -> offered.certificates().current().fingerprint());
    }

    /**
     * Reads the certificate and its key now, without waiting for the router to notice a change, and blocks until new
     * connections get them. Those that are open go on. Without TLS it does nothing.
     *
     * @throws IOException if they cannot be used; the pair from before then stays
     */
    public void reloadCertificate() throws IOException {
        if (tls != null) {
            tls.certificates().reload();
        }
    }

    /** Every counter as of one moment; after stopping, their last values. Blocks until the router's thread has a moment. */
    public Map<Counter, Long> counters() {
        return loop.counters();
    }

    /** Blocks until the router has been {@linkplain #close closed}. */
    public void awaitStop() throws InterruptedException {
        loop.awaitStop();
    }

    /**
     * Stops listening, sends each client what is queued for it and a farewell, and blocks until the sockets and threads are
     * gone: about two seconds at most. Calling it again does nothing. With a {@linkplain RouterConfig#state state file},
     * players who can resume are asked to come back instead, and their sessions are saved.
     *
     * @throws java.io.UncheckedIOException if the sessions could not be saved; the router has stopped all the same
     */
    @Override
    public void close() {
        discovery.cancel();
        loop.close();
    }
}
