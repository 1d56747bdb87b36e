package dev.waystation.router.service.internal.epoll;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.link.KeepAlive;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.internal.channel.LayerHandler;
import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.handshake.ProtocolNegotiator;
import dev.waystation.router.service.internal.layer.Layer;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import dev.waystation.router.service.internal.loop.CoreDriver;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.IoEventLoop;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Sits on the listening channel and takes over each socket as an {@link EpollTransport}, at once or after its handshakes. It holds
 * what they have in common: one read buffer, one writer, and the watch for dead peers.
 */
final class EpollAcceptor extends ChannelInboundHandlerAdapter {

    private static final int DEAD_CHECKS_PER_KEEPALIVE = 4;

    /**
     * How much unsent data the kernel takes. Left alone it takes megabytes for each slow reader, outside the router's
     * budget, and reports room so seldom that the reader's rate cannot be judged.
     */
    private static final long UNSENT_BYTES = 256 * 1024;

    // From Linux's tcp.h.
    private static final int SOL_TCP = 6;
    private static final int TCP_INFO = 11;
    private static final int RETRANSMITS_AT = 2;
    private static final int PROBES_AT = 3;
    private static final int LAST_ACK_MILLIS_AT = 56;

    final CoreDriver driver;
    final Slab input;
    final GatheringWriter writer;
    final ListenerConfig listener;

    /** What all the {@link LayeredTransport}s together have encoded and their sockets have not taken. */
    long unsentLayeredBytes;

    private final ByteBuffer tcpInfo;
    private final long keepAliveMillis;
    private final KeepAlive keepAlive;
    private final Set<EpollTransport> transports = new HashSet<>();
    private final Set<EpollSocketChannel> channels = new HashSet<>();

    EpollAcceptor(ListenerConfig listener, Slab.Source memory, Duration keepAlive) {
        this.listener = listener;
        this.driver = listener.driver();
        this.input = memory.allocate(LayerBuffers.BATCH_BYTES);
        this.writer = new GatheringWriter(memory);
        this.tcpInfo =
                memory.allocate(LAST_ACK_MILLIS_AT + Integer.BYTES).bytes().order(ByteOrder.nativeOrder());
        this.keepAliveMillis = keepAlive.toMillis();
        this.keepAlive = KeepAlive.within((int) keepAlive.toSeconds());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The watch ends with the loop.
    public void handlerAdded(ChannelHandlerContext context) {
        long period = keepAliveMillis / DEAD_CHECKS_PER_KEEPALIVE;
        context.executor().scheduleWithFixedDelay(this::abandonDead, period, period, MILLISECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        EpollSocketChannel channel = (EpollSocketChannel) accepted;
        InetSocketAddress address = channel.remoteAddress();
        try {
            channel.config()
                    .setTcpNoDelay(true)
                    .setKeepAlive(true)
                    .setTcpKeepIdle(keepAlive.idleSeconds())
                    .setTcpKeepIntvl(keepAlive.intervalSeconds())
                    .setTcpKeepCnt(keepAlive.probes())
                    .setTcpNotSentLowAt(UNSENT_BYTES);
        } catch (ChannelException e) {
            giveUp(new EpollTransport(this, (Socket) channel.fd()), address, e);
            return;
        }
        if (listener.needsNoHandshake(address.getAddress())) {
            IoEventLoop loop = (IoEventLoop) context.executor();
            takeOver(
                    channel,
                    List.of(),
                    loop,
                    client -> driver.core().accept(client, address, System.nanoTime()),
                    ByteBuffer.allocate(0));
        } else {
            context.fireChannelRead(channel);
        }
    }

    /** Takes a socket that was passed on above, once Netty has made a channel of it. */
    void admitChannel(SocketChannel admitted) {
        EpollSocketChannel channel = (EpollSocketChannel) admitted;
        channels.add(channel);
        channel.closeFuture().addListener(closed -> channels.remove(channel));
        ProtocolNegotiator.begin(
                channel,
                listener,
                pending -> ChannelDetacher.begin(channel, pending, earlier -> {
                    channels.remove(channel);
                    takeOver(
                            channel,
                            LayerHandler.takeLayers(channel),
                            (IoEventLoop) channel.eventLoop(),
                            pending::passTo,
                            earlier);
                }));
    }

    private void takeOver(
            EpollSocketChannel channel,
            List<Layer> layers,
            IoEventLoop loop,
            Function<ClientTransport, Connection> admit,
            ByteBuffer earlier) {
        Socket socket = (Socket) channel.fd();
        EpollTransport client =
                layers.isEmpty() ? new EpollTransport(this, socket) : new LayeredTransport(this, socket, layers);
        transports.add(client);
        try {
            client.start(loop, admit);
        } catch (ChannelException | IOException e) {
            giveUp(client, channel.remoteAddress(), e);
        }
        client.receiveEarlier(earlier);
    }

    private void giveUp(EpollTransport client, InetSocketAddress address, Exception problem) {
        driver.log().log(EventLog.Topic.LIMIT, () -> "cannot serve " + address + ": " + problem.getMessage());
        client.close();
    }

    void forget(EpollTransport client) {
        transports.remove(client);
    }

    /**
     * Keepalive starts only when nothing is in flight, and a game goes on sending to a player who has vanished. Such a peer
     * is known by what it has left unacknowledged.
     */
    private void abandonDead() {
        transports.stream().filter(client -> isDead(client.fd())).toList().forEach(EpollTransport::abandon);
        for (EpollSocketChannel channel : List.copyOf(channels)) {
            if (isDead((Socket) channel.fd())) {
                channel.pipeline().fireExceptionCaught(new IOException("timed out"));
                Pipelines.closeNow(channel);
            }
        }
    }

    private boolean isDead(Socket socket) {
        try {
            socket.getRawOpt(SOL_TCP, TCP_INFO, tcpInfo.clear());
        } catch (ChannelException | IOException e) {
            return false; // A socket that is broken reports that by itself.
        }
        // A live peer that is not reading still answers each window probe, so two in a row never go unanswered.
        return tcpInfo.getInt(LAST_ACK_MILLIS_AT) >= keepAliveMillis
                && (tcpInfo.get(RETRANSMITS_AT) > 1 || tcpInfo.get(PROBES_AT) > 1);
    }
}
