package dev.waystation.router.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.client.Network;
import dev.waystation.router.core.Limits;
import java.net.BindException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One computer on a {@link TestNetwork}, and its line, which starts out perfect. Traffic between two machines crosses
 * both their lines; traffic within one, such as a host's to its embedded router, crosses none. A setting can change at any
 * time, and applies to what is sent from then on. A value that cannot work throws {@link IllegalArgumentException}. Not
 * thread-safe.
 */
public final class Machine {
    private static final int FIRST_EPHEMERAL_PORT = 49_152;
    private static final int EPHEMERAL_PORTS = 16_384;

    final VirtualNetwork world;
    final AccessLink line = new AccessLink();
    final Set<VirtualSocket> sockets = new LinkedHashSet<>();

    /** How to end each thing that the games here have running. */
    final Set<Runnable> onCrash = new LinkedHashSet<>();

    private final String name;
    private InetAddress address;
    private @Nullable TestRouter router;
    private int dialled;

    Machine(VirtualNetwork world, String name, InetAddress address) {
        this.world = world;
        this.name = name;
        this.address = address;
    }

    /** What to give {@code Multiplayer.Builder.network} for a game that runs on this machine. */
    public Network network() {
        return new VirtualPlatform(this);
    }

    /** Its name, which other machines can use as a host name. */
    public String name() {
        return name;
    }

    /** Its address, which means nothing outside the test network. */
    public InetAddress address() {
        return address;
    }

    /** Delays everything by this much in each direction, so a round trip grows by twice as much. */
    @CanIgnoreReturnValue
    public Machine lag(Duration oneWay) {
        line.lagNanos = VirtualClock.nanos("lag", oneWay);
        return this;
    }

    /** Delays each packet by a further random time of up to this. As with TCP, a late packet holds up those behind it. */
    @CanIgnoreReturnValue
    public Machine jitter(Duration atMost) {
        line.jitterNanos = VirtualClock.nanos("jitter", atMost);
        return this;
    }

    /** Limits each direction, for all connections together. {@link Long#MAX_VALUE} lifts the limit. */
    @CanIgnoreReturnValue
    public Machine bandwidth(long bytesPerSecond) {
        requirePositive("bandwidth", bytesPerSecond);
        line.bytesPerSecond = bytesPerSecond;
        return this;
    }

    /**
     * Loses this share of the packets in each direction, from 0 to 1. A datagram is gone. TCP sends its segment again after a
     * round trip and 200 ms, and everything behind it waits.
     */
    @CanIgnoreReturnValue
    public Machine loss(double share) {
        line.loss = requireShare("loss", share);
        return this;
    }

    /** Delivers this share of the datagrams twice. */
    @CanIgnoreReturnValue
    public Machine duplication(double share) {
        line.duplication = requireShare("duplication", share);
        return this;
    }

    /** Holds this share of the datagrams back for up to 50 ms, so that later ones overtake them. */
    @CanIgnoreReturnValue
    public Machine reordering(double share) {
        line.reordering = requireShare("reordering", share);
        return this;
    }

    /** Whether a firewall drops the datagram lane's packets to this machine, and those from it. Discovery is not affected. */
    @CanIgnoreReturnValue
    public Machine blockUdp(boolean incoming, boolean outgoing) {
        line.blocksUdpIn = incoming;
        line.blocksUdpOut = outgoing;
        return this;
    }

    /** Has its games' datagrams come from new ports, as when a NAT forgets its mappings. Packets to the old ones are lost. */
    public void changeUdpPorts() {
        line.udpMapping++;
    }

    /** Whether the byte stream arrives in pieces of random size, down to single bytes. */
    @CanIgnoreReturnValue
    public Machine splits(boolean splits) {
        line.splits = splits;
        return this;
    }

    /**
     * How many bytes a connection holds in each direction, between the writer and the reader, before it pushes back. The
     * smaller of the two machines' values counts, and the default is 256 KiB.
     */
    @CanIgnoreReturnValue
    public Machine socketBuffer(int bytes) {
        requirePositive("socket buffer", bytes);
        line.bufferBytes = bytes;
        sockets.forEach(VirtualSocket::onLineChanged);
        return this;
    }

    /** Lets nothing through for this long from now, and then everything that has waited. Otherwise like {@link #unplug}. */
    public void stall(Duration duration) {
        silenceUntil(Math.max(line.silentUntil, world.clock.now() + VirtualClock.nanos("stall", duration)));
    }

    /**
     * Lets nothing through until {@link #plugIn}, and tells nobody. Both ends of a connection give it up after
     * {@code Limit.HEARTBEAT_TIMEOUT}, and a session is then resumed if the line is back within its grace.
     */
    public void unplug() {
        silenceUntil(VirtualClock.NEVER);
    }

    /** Ends an {@link #unplug} or a {@link #stall}. */
    public void plugIn() {
        silenceUntil(world.clock.now());
    }

    /** Like {@link #unplug}, but only for what this machine sends to that one. Block both ways to part them. */
    public void block(Machine to) {
        line.blocked.add(to.line);
        sockets.forEach(VirtualSocket::onLineChanged);
    }

    /** Ends a {@link #block}. */
    public void unblock(Machine to) {
        line.blocked.remove(to.line);
        sockets.forEach(VirtualSocket::onLineChanged);
    }

    /** Resets every connection to another machine. Both ends notice at once, and new connections can be made. */
    public void cut() {
        List.copyOf(sockets).stream().filter(socket -> !socket.isLoopback()).forEach(VirtualSocket::cut);
    }

    /**
     * Moves it to a new address, as when a phone leaves its Wi-Fi. Its connections to other machines fail here at once, while
     * their other ends are told nothing.
     */
    public void changeAddress() {
        address = world.nextAddress();
        List.copyOf(sockets).stream().filter(socket -> !socket.isLoopback()).forEach(VirtualSocket::abandon);
    }

    /**
     * Kills the games that run here, and the routers embedded in them. Their sockets close without a goodbye, and their
     * sessions get no further event, so drop those without closing them. A game can start here again at once.
     */
    public void crash() {
        List.copyOf(onCrash).forEach(Runnable::run);
        onCrash.clear();
    }

    /** Like {@link #startRouter(Limits)}, with the default limits. */
    @CanIgnoreReturnValue
    public TestRouter startRouter() {
        return startRouter(Limits.defaults());
    }

    /**
     * Starts a router here. Once it has stopped, another can take its address.
     *
     * @throws IllegalStateException if one is listening here already
     */
    @CanIgnoreReturnValue
    public TestRouter startRouter(Limits limits) {
        if (listenerOn(Protocol.DEFAULT_PORT) != null) {
            throw new IllegalStateException(portInUse() + "; stop that router, or use another machine");
        }
        router = new TestRouter(this, limits);
        return router;
    }

    /** Like {@link #embeddedRouter(Limits)}, with the default limits. */
    public RouterStarter embeddedRouter() {
        return embeddedRouter(Limits.defaults());
    }

    /**
     * What to give {@code Multiplayer.host} or {@code Multiplayer.Builder.standby} in place of {@code Router.onLan()}. It starts a
     * router on this machine, which has room for one at a time.
     */
    public RouterStarter embeddedRouter(Limits limits) {
        limits.check();
        return new RouterStarter() {
            @Override
            public Running start() throws BindException {
                world.lastEmbedded = startEmbedded(limits);
                return world.lastEmbedded;
            }

            /** Such a router outlasts its game's connections, so it is not theirs to stop. */
            @Override
            public Running standBy() throws BindException {
                TestRouter started = startEmbedded(limits);
                started.discoverable = false;
                Runnable crash = started::kill;
                onCrash.add(crash);
                started.onExit(() -> onCrash.remove(crash));
                return started;
            }
        };
    }

    private TestRouter startEmbedded(Limits limits) throws BindException {
        if (listenerOn(Protocol.DEFAULT_PORT) != null) {
            throw new BindException(portInUse());
        }
        return startRouter(limits);
    }

    /**
     * The router that was started here last, embedded or not.
     *
     * @throws IllegalStateException if there has been none
     */
    public TestRouter router() {
        if (router == null) {
            throw new IllegalStateException(
                    "no router has been started on " + this + "; an embedded one starts once the network runs");
        }
        return router;
    }

    @Override
    public String toString() {
        return Printable.escape(name);
    }

    @Nullable
    TestRouter listenerOn(int port) {
        return port == Protocol.DEFAULT_PORT && router != null && router.isListening() ? router : null;
    }

    int nextEphemeralPort() {
        return FIRST_EPHEMERAL_PORT + Math.floorMod(dialled++, EPHEMERAL_PORTS);
    }

    private void silenceUntil(long time) {
        line.silentUntil = time;
        sockets.forEach(VirtualSocket::onLineChanged);
    }

    private String portInUse() {
        return "port " + Protocol.DEFAULT_PORT + " of " + this + " is in use";
    }

    private static double requireShare(String what, double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException(
                    "the " + what + " is " + share + "; use a share from 0 to 1, such as 0.05");
        }
        return share;
    }

    private static void requirePositive(String what, long value) {
        if (value < 1) {
            throw new IllegalArgumentException("the " + what + " is " + value + "; it must be at least 1");
        }
    }
}
