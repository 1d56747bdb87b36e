package dev.waystation.router.service.internal.listener;

import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.service.internal.loop.SocketErrors;
import io.netty.bootstrap.AbstractBootstrap;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ServerChannel;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.socket.SocketProtocolFamily;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Opens a router's listening sockets, and says plainly why when it cannot. */
public final class Listeners {
    private static final int ACCEPT_BACKLOG = 4096;

    /** Enough that a crowd gets in while busy sessions make each pass long, and few enough that those hardly notice. */
    private static final int ACCEPTS_PER_PASS = 512;

    /** Another socket has the port. The API reports this with an exception of its own. */
    public static final class PortTaken extends IOException {
        public final String protocol;
        public final int port;

        PortTaken(String protocol, int port, Throwable cause) {
            super(cause);
            this.protocol = protocol;
            this.port = port;
        }
    }

    private final Sockets sockets;
    private final EventLoop loop;
    private final List<Channel> channels = new CopyOnWriteArrayList<>();

    public Listeners(Sockets sockets, EventLoop loop) {
        this.sockets = sockets;
        this.loop = loop;
    }

    /** Binds a server that knows already what to do with its clients. */
    public Channel tcp(@Nullable InetAddress host, int port, ServerBootstrap bootstrap) throws IOException {
        SocketProtocolFamily family = host instanceof Inet4Address ? SocketProtocolFamily.INET : null;
        ChannelFactory<ServerChannel> factory = () -> sockets.serverChannel(family);
        bootstrap.group(loop).channelFactory(factory).option(ChannelOption.SO_BACKLOG, ACCEPT_BACKLOG);
        // On epoll Netty guesses whether more is waiting from the size of the last read, which for a server always says
        // no.
        bootstrap.option(
                ChannelOption.RECVBUF_ALLOCATOR,
                new ServerChannelRecvByteBufAllocator()
                        .respectMaybeMoreData(false)
                        .maxMessagesPerRead(ACCEPTS_PER_PASS));
        return bind("TCP", bootstrap, host == null ? new InetSocketAddress(port) : new InetSocketAddress(host, port));
    }

    /** With no host, it is bound to every IPv4 address. */
    public Channel udp(@Nullable InetAddress host, int port, ChannelHandler handler) throws IOException {
        ChannelFactory<Channel> factory = () -> sockets.datagramChannel(SocketProtocolFamily.INET);
        Bootstrap bootstrap = new Bootstrap()
                .group(loop)
                .channelFactory(factory)
                .option(ChannelOption.SO_REUSEADDR, true)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(Discovery.BUFFER_BYTES))
                .handler(handler);
        return bind(
                "UDP",
                bootstrap,
                new InetSocketAddress(host == null ? InetAddress.getByAddress(new byte[4]) : host, port));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // On the loop, closing is immediate.
    public void close() {
        assert loop.inEventLoop();
        channels.forEach(Channel::close);
    }

    Channel bind(String protocol, AbstractBootstrap<?, ?> bootstrap, InetSocketAddress address) throws IOException {
        ChannelFuture bound = bootstrap.bind(address).awaitUninterruptibly();
        if (bound.isSuccess()) {
            channels.add(bound.channel());
            return bound.channel();
        }
        Throwable cause = bound.cause();
        if (SocketErrors.isPortInUse(cause)) {
            throw new PortTaken(protocol, address.getPort(), cause);
        }
        String problem = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        throw new IOException(
                "cannot listen on %s port %s of %s: %s"
                        .formatted(
                                protocol,
                                address.getPort(),
                                address.getHostString(),
                                problem.replaceFirst("^bind.*: ", "")),
                cause);
    }
}
