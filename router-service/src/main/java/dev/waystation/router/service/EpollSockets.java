package dev.waystation.router.service;

import dev.waystation.protocol.internal.KeepAlive;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.epoll.EpollTcpInfo;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.unix.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Linux's sockets, through Netty's native transport. */
final class EpollSockets implements Sockets {
    /**
     * How much unsent data the kernel takes. Left alone it takes megabytes for each slow reader, outside the router's
     * budget, and reports room so seldom that the reader's rate cannot be judged.
     */
    private static final long UNSENT_BYTES = 256 * 1024;

    private final EpollTcpInfo info = new EpollTcpInfo();

    @Override
    public IoHandlerFactory ioHandler() {
        return EpollIoHandler.newFactory();
    }

    @Override
    public ServerChannel serverChannel(@Nullable SocketProtocolFamily family) {
        return new EpollServerSocketChannel(family);
    }

    @Override
    public DatagramChannel ipv4DatagramChannel() {
        return new EpollDatagramChannel(SocketProtocolFamily.INET);
    }

    @Override
    public void tune(ServerBootstrap bootstrap, KeepAlive keepAlive) {
        bootstrap
                .childOption(EpollChannelOption.TCP_KEEPIDLE, keepAlive.idleSeconds())
                .childOption(EpollChannelOption.TCP_KEEPINTVL, keepAlive.intervalSeconds())
                .childOption(EpollChannelOption.TCP_KEEPCNT, keepAlive.probes())
                .childOption(EpollChannelOption.TCP_NOTSENT_LOWAT, UNSENT_BYTES);
    }

    @Override
    public long addressOf(ByteBuffer buffer) {
        return Buffer.memoryAddress(buffer);
    }

    @Override
    public SocketWriter newWriter(NativeMemory memory) {
        return new GatheringWriter(memory);
    }

    @Override
    public boolean isUnresponsive(Channel channel, long millis) {
        ((EpollSocketChannel) channel).tcpInfo(info);
        // A live peer that is not reading still answers each window probe, so two in a row never go unanswered.
        return info.lastAckRecv() >= millis && (info.retransmits() > 1 || info.probes() > 1);
    }
}
