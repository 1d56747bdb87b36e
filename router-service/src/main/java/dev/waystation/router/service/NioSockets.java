package dev.waystation.router.service;

import dev.waystation.protocol.internal.KeepAlive;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import org.jspecify.annotations.Nullable;

/** Sockets that work wherever Java does. */
final class NioSockets implements Sockets {
    private static final int PIECE_BYTES = 64 * 1024;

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
    public void tune(ServerBootstrap bootstrap, KeepAlive keepAlive) throws IOException {
        try (SocketChannel sample = SocketChannel.open()) {
            keepAlive
                    .among(sample.supportedOptions())
                    .forEach((option, value) -> bootstrap.childOption(NioChannelOption.of(option), value));
        }
    }

    @Override
    public long addressOf(ByteBuffer buffer) {
        return 0;
    }

    @Override
    public SocketWriter newWriter(NativeMemory memory) {
        return new PipelineWriter(PIECE_BYTES);
    }

    /** NIO cannot tell, so the system's own limit on retransmissions applies. */
    @Override
    public boolean isUnresponsive(Channel channel, long millis) {
        return false;
    }
}
