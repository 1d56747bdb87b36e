package dev.waystation.router.service;

import dev.waystation.protocol.internal.KeepAlive;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sockets that work wherever Java does. */
final class NioSockets implements Sockets {
    private static final int READ_BYTES = 64 * 1024;

    @Override
    public IoHandlerFactory ioHandler() {
        return NioIoHandler.newFactory();
    }

    @Override
    public ServerChannel serverChannel(@Nullable SocketProtocolFamily family) {
        return new NioServerSocketChannel(SelectorProvider.provider(), family);
    }

    @Override
    public DatagramChannel ipv4DatagramChannel() {
        return new NioDatagramChannel(SocketProtocolFamily.INET);
    }

    @Override
    public long addressOf(ByteBuffer buffer) {
        return 0;
    }

    @Override
    public void serveClients(ServerBootstrap server, Pump pump, NativeMemory memory, Duration keepAlive)
            throws IOException {
        server.childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.AUTO_CLOSE, false)
                // One read per loop pass, so that a flood takes turns with the others.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(1))
                // The backlog is the core's. A channel is writable only while Netty holds nothing for it.
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(1, 1))
                .childHandler(new ChannelInitializer<NioSocketChannel>() {
                    @Override
                    protected void initChannel(NioSocketChannel channel) {
                        channel.pipeline().addLast(new ChannelClient(channel, pump));
                    }
                });
        try (SocketChannel sample = SocketChannel.open()) {
            KeepAlive.within((int) keepAlive.toSeconds())
                    .among(sample.supportedOptions())
                    .forEach((option, value) -> server.childOption(NioChannelOption.of(option), value));
        }
    }
}
