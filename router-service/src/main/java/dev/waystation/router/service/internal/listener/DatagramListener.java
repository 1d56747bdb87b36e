package dev.waystation.router.service.internal.listener;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.router.core.internal.port.DatagramTransport;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.service.internal.loop.CoreDriver;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketProtocolFamily;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The UDP port of the datagram lane. A socket that is bound to every address sends from the one that the routing table picks,
 * and a client's firewall drops that if it dialled another. Java cannot choose a packet's source, so each address that clients
 * dial gets a socket of its own on the same port.
 */
@SuppressWarnings("FutureReturnValueIgnored") // On the loop, closing is immediate.
public final class DatagramListener implements DatagramTransport {
    /**
     * Where to listen, and what to tell the clients.
     *
     * @param port empty for the one after the TCP port if that is free, and else any
     * @param publicHost empty for the address that each client dialled
     * @param publicPort 0 for the port in use
     */
    public record Settings(OptionalInt port, String publicHost, int publicPort) {}

    private static final int MAX_ADDRESSES = 64;
    private static final int PACKETS_PER_PASS = 256;

    /** Every player's packets share it. The system may allow less. */
    private static final int SOCKET_BUFFER_BYTES = 2 << 20;

    private final Sockets sockets;
    private final EventLoop loop;
    private final CoreDriver driver;
    private final Settings settings;
    private final Channel main;
    private final InetSocketAddress address;
    private final Map<InetAddress, Channel> byAddress = new HashMap<>();

    /** One byte more than a packet, so that an oversized one is not taken for its own start. */
    private final byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES + 1];

    private final ByteBuffer outgoing = ByteBuffer.allocateDirect(PacketCipher.MAX_PACKET_BYTES);

    private int binding;

    /** Blocks until it listens. With no host, that is on every address. */
    public DatagramListener(
            Sockets sockets,
            EventLoop loop,
            CoreDriver driver,
            Listeners listeners,
            @Nullable InetAddress host,
            int tcpPort,
            Settings settings)
            throws IOException {
        this.sockets = sockets;
        this.loop = loop;
        this.driver = driver;
        this.settings = settings;
        int next =
                tcpPort == 0xFFFF || tcpPort + 1 == Protocol.DEFAULT_PORT ? 0 : tcpPort + 1; // That one is discovery's.
        Channel bound;
        try {
            bound = listeners.bind(
                    "UDP",
                    bootstrap(host),
                    new InetSocketAddress(host, settings.port().orElse(next)));
        } catch (IOException e) {
            if (settings.port().isPresent()) {
                throw e;
            }
            bound = listeners.bind("UDP", bootstrap(host), new InetSocketAddress(host, 0));
        }
        this.main = bound;
        this.address = (InetSocketAddress) bound.localAddress();
        main.closeFuture().addListener(closed -> {
            List.copyOf(byAddress.values()).forEach(Channel::close);
            driver.core().serveDatagrams(null);
        });
        loop.execute(() -> driver.core().serveDatagrams(this));
    }

    public int port() {
        return address.getPort();
    }

    @Override
    public String publicHost() {
        return settings.publicHost();
    }

    @Override
    public int publicPort() {
        return settings.publicPort() == 0 ? port() : settings.publicPort();
    }

    /** The bind fails for an address that is not this machine's, as behind a NAT. Its packets then come to the main socket. */
    @Override
    public void expectPacketsAt(InetAddress dialled) {
        boolean covered = address.getAddress().isAnyLocalAddress()
                && (dialled instanceof Inet4Address || !(address.getAddress() instanceof Inet4Address));
        if (!covered
                || dialled.isAnyLocalAddress()
                || dialled.isMulticastAddress()
                || byAddress.containsKey(dialled)
                || byAddress.size() == MAX_ADDRESSES) {
            return;
        }
        // The port is shared only for the moment of the bind, or another program could take the players' packets.
        binding++;
        main.config().setOption(ChannelOption.SO_REUSEADDR, true);
        ChannelFuture bound =
                bootstrap(dialled).option(ChannelOption.SO_REUSEADDR, true).bind(dialled, port());
        byAddress.put(dialled, bound.channel());
        bound.addListener(done -> loop.execute(() -> afterBind(dialled, bound)));
    }

    private void afterBind(InetAddress dialled, ChannelFuture bound) {
        if (!bound.isSuccess()) {
            byAddress.remove(dialled);
        } else if (bound.channel().isOpen()) {
            bound.channel().config().setOption(ChannelOption.SO_REUSEADDR, false);
        }
        if (--binding == 0 && main.isOpen()) {
            main.config().setOption(ChannelOption.SO_REUSEADDR, false);
        }
    }

    private Bootstrap bootstrap(@Nullable InetAddress host) {
        ChannelFactory<Channel> factory =
                () -> sockets.datagramChannel(host instanceof Inet4Address ? SocketProtocolFamily.INET : null);
        return new Bootstrap()
                .group(loop)
                .channelFactory(factory)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(packet.length).maxMessagesPerRead(PACKETS_PER_PASS))
                .handler(new Handler());
    }

    private final class Handler extends SimpleChannelInboundHandler<DatagramPacket>
            implements DatagramTransport.Socket {
        private @Nullable Channel channel;

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket arrived) {
            channel = context.channel();
            int size = Math.min(arrived.content().readableBytes(), packet.length);
            arrived.content().readBytes(packet, 0, size);
            driver.flushSoon();
            try {
                driver.core().receivedPacket(this, arrived.sender(), packet, size, System.nanoTime());
            } catch (RuntimeException | OutOfMemoryError e) {
                driver.log().logBug("handling a datagram", e);
            }
        }

        @Override
        public void send(InetSocketAddress recipient, byte[] bytes, int size) {
            try {
                if (channel != null && channel.isOpen()) {
                    sockets.send(channel, outgoing.clear().put(bytes, 0, size).flip(), recipient);
                }
            } catch (IOException e) {
                logFailure(e);
            }
        }

        /** One unreachable player must not close the socket of all. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
            logFailure(problem);
        }

        private void logFailure(Throwable problem) {
            driver.log().log(EventLog.Topic.DETAIL, () -> "datagrams: " + problem);
        }
    }
}
