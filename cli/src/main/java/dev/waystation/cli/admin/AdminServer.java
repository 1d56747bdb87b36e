package dev.waystation.cli.admin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.service.Router;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoop;
import io.netty.channel.ServerChannel;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The admin port. It has a thread of its own, which answers one request at a time: however many ask, the router's loop
 * never has more than one question in front of it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The sampling ends with the loop, and a close cannot fail.
public final class AdminServer implements AutoCloseable {
    /**
     * Where the port is.
     *
     * @param host null for every address
     */
    public record Place(@Nullable InetAddress host, int port) {
        /** The way to it from this machine. */
        public String url() {
            InetAddress near = host == null || host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
            return "http://" + NetUtil.toSocketAddressString(NetUtil.toAddressString(near), port);
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);

    /** Java frees a port at its selector's next turn, which can be just after the predecessor has answered. */
    private static final int TAKE_OVER_TRIES = 40;

    private static final int TAKE_OVER_PAUSE_MILLIS = 50;

    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("waystation-admin", true), NioIoHandler.newFactory());
    private final ServerBootstrap bootstrap = new ServerBootstrap();
    private final Place wanted;
    private volatile @Nullable Channel listener;
    private volatile int port;

    private AdminServer(Place wanted) {
        this.wanted = wanted;
    }

    /**
     * Blocks until it listens. If a draining router holds the port, that one is asked to make way.
     *
     * @throws IOException if the port cannot be had
     */
    public static AdminServer start(Place place, @Nullable String token, Router router, Drain drain, Doorkeeper doors)
            throws IOException, InterruptedException {
        AdminServer server = new AdminServer(place);
        Guard guard = new Guard(token);
        History history = new History(router);
        Reports reports = new Reports(router, drain, doors, history, guard.hasToken());
        Routes routes = new Routes(guard, reports, new Actions(router.admin(), drain, doors, server::makeWay));
        server.bootstrap.group(server.loop).childHandler(new Exchanges(routes));
        try {
            server.takePort(new AdminClient(place, token));
        } catch (IOException | InterruptedException e) {
            server.close();
            throw e;
        }
        server.loop.scheduleWithFixedDelay(history::probe, 0, History.PROBE_MILLIS, MILLISECONDS);
        return server;
    }

    /** With the port in use. */
    public Place place() {
        return new Place(wanted.host(), port);
    }

    /** Closes the port and its connections, and waits a second at most for that. */
    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, SECONDS).awaitUninterruptibly(1, SECONDS);
    }

    private void takePort(AdminClient holder) throws IOException, InterruptedException {
        boolean asked = false;
        for (int tries = 1; ; tries++) {
            try {
                listen(wanted.port());
                return;
            } catch (IOException e) {
                asked = asked || (wanted.port() != 0 && askToMakeWay(holder));
                if (!asked || tries == TAKE_OVER_TRIES) {
                    throw new IOException(
                            "cannot open the admin port " + wanted.port() + " (" + e.getMessage()
                                    + "); check --admin-host, choose another --admin-port, or drain the router that has it",
                            e);
                }
                Thread.sleep(TAKE_OVER_PAUSE_MILLIS);
            }
        }
    }

    private static boolean askToMakeWay(AdminClient holder) {
        OptionalInt moved = holder.askToMakeWay();
        moved.ifPresent(other -> LOG.info("the draining router made way, and its admin port is now {}", other));
        return moved.isPresent();
    }

    /** Moves to a free port, so that a successor can have this one. */
    private int makeWay() throws IOException {
        listen(0);
        LOG.info("a successor takes the admin port, so this router's is now {}", place().url());
        return port;
    }

    /** Binds with the JDK, which unlike Netty has the outcome at once on the loop's own thread too. */
    private void listen(int newPort) throws IOException {
        ServerSocketChannel socket = wanted.host() instanceof Inet4Address
                ? ServerSocketChannel.open(StandardProtocolFamily.INET)
                : ServerSocketChannel.open();
        try {
            port = ((InetSocketAddress) socket.bind(new InetSocketAddress(wanted.host(), newPort))
                            .getLocalAddress())
                    .getPort();
        } catch (IOException e) {
            socket.close();
            throw e;
        }
        ChannelFactory<ServerChannel> adopting = () -> new NioServerSocketChannel(socket);
        Channel old = listener;
        listener = bootstrap.clone().channelFactory(adopting).register().channel();
        if (old != null) {
            old.close();
        }
    }
}
