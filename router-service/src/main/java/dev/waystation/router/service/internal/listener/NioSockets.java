package dev.waystation.router.service.internal.listener;

import dev.waystation.protocol.internal.link.KeepAlive;
import dev.waystation.router.service.internal.channel.ChannelTransport;
import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.handshake.ProtocolNegotiator;
import dev.waystation.router.service.internal.loop.CoreDriver;
import dev.waystation.router.service.internal.loop.NativeMemory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sockets that work wherever Java does. */
public final class NioSockets implements Sockets {
    @Override
    public IoHandlerFactory ioHandler() {
        return NioIoHandler.newFactory();
    }

    @Override
    public ServerChannel serverChannel(@Nullable SocketProtocolFamily family) {
        return new NioServerSocketChannel(SelectorProvider.provider(), family);
    }

    @Override
    public DatagramChannel datagramChannel(@Nullable SocketProtocolFamily family) {
        return new NioDatagramChannel(family);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches the channel's handler.
    public void send(Channel channel, ByteBuffer packet, InetSocketAddress recipient) {
        if (channel.isWritable()) {
            ByteBuf copy = channel.alloc().ioBuffer(packet.remaining()).writeBytes(packet);
            channel.writeAndFlush(new DatagramPacket(copy, recipient), channel.voidPromise());
        }
    }

    @Override
    public long addressOf(ByteBuffer buffer) {
        return 0;
    }

    @Override
    public void serveClients(ServerBootstrap server, ListenerConfig listener, NativeMemory memory, Duration keepAlive)
            throws IOException {
        server.childOption(ChannelOption.TCP_NODELAY, true).childOption(ChannelOption.SO_KEEPALIVE, true);
        Pipelines.serve(server, channel -> admit(channel, listener));
        try (var sample = SelectorProvider.provider().openSocketChannel()) {
            KeepAlive.within((int) keepAlive.toSeconds())
                    .among(sample.supportedOptions())
                    .forEach((option, value) -> server.childOption(NioChannelOption.of(option), value));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static void admit(SocketChannel channel, ListenerConfig listener) {
        CoreDriver driver = listener.driver();
        InetSocketAddress address = channel.remoteAddress();
        if (address == null) {
            channel.close(); // It was reset before it could be accepted.
        } else if (listener.needsNoHandshake(address.getAddress())) {
            ChannelTransport.serve(channel, driver, client -> driver.core().accept(client, address, System.nanoTime()));
        } else {
            ProtocolNegotiator.begin(
                    channel, listener, pending -> ChannelTransport.serve(channel, driver, pending::passTo));
        }
    }
}
