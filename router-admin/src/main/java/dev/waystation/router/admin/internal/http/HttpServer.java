package dev.waystation.router.admin.internal.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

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
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@link Routes} on a thread of its own, which answers one request at a time. However many ask, whatever is being
 * monitored never has more than one question in front of it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A repeated task ends with the loop, and a close cannot fail.
public final class HttpServer implements AutoCloseable {
    private final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("waystation-admin", true), NioIoHandler.newFactory());
    private final ServerBootstrap bootstrap;
    private final @Nullable InetAddress host;
    private volatile @Nullable Channel listener;
    private volatile int port;

    /** Does not {@linkplain #listen listen} yet. A null host stands for every address. */
    public HttpServer(@Nullable InetAddress host, Routes routes) {
        this.host = host;
        this.bootstrap = new ServerBootstrap().group(loop).childHandler(new ConnectionInitializer(routes));
    }

    /** The way from this machine to a port that is bound to this host, or with null to every address. */
    public static String urlOf(@Nullable InetAddress host, int port) {
        InetAddress local = host == null || host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        return "http://" + NetUtil.toSocketAddressString(NetUtil.toAddressString(local), port);
    }

    /**
     * Opens this port, or with 0 a free one, and then closes the port that it had before. It binds with the JDK, which unlike
     * Netty has the outcome at once on the loop's own thread too.
     */
    public void listen(int newPort) throws IOException {
        ServerSocketChannel socket = host instanceof Inet4Address
                ? ServerSocketChannel.open(StandardProtocolFamily.INET)
                : ServerSocketChannel.open();
        try {
            port = ((InetSocketAddress)
                            socket.bind(new InetSocketAddress(host, newPort)).getLocalAddress())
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

    public int port() {
        return port;
    }

    public String url() {
        return urlOf(host, port);
    }

    /** Runs a task between requests, with this pause between runs, until it throws or the server is closed. */
    public void repeat(Runnable task, Duration pause) {
        loop.scheduleWithFixedDelay(task, 0, pause.toMillis(), MILLISECONDS);
    }

    /** Closes the port and its connections, and waits a second at most for that. */
    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, SECONDS).awaitUninterruptibly(1, SECONDS);
    }
}
