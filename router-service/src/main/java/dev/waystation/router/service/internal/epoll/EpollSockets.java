package dev.waystation.router.service.internal.epoll;

import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.listener.Sockets;
import dev.waystation.router.service.internal.loop.NativeMemory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.unix.Buffer;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Linux's sockets, through Netty's native transport. */
final class EpollSockets implements Sockets {
    @Override
    public IoHandlerFactory ioHandler() {
        return executor -> new StickyEpollHandler(EpollIoHandler.newFactory().newHandler(executor));
    }

    @Override
    public ServerChannel serverChannel(@Nullable SocketProtocolFamily family) {
        return new EpollServerSocketChannel(family);
    }

    @Override
    public DatagramChannel datagramChannel(@Nullable SocketProtocolFamily family) {
        return new EpollDatagramChannel(family);
    }

    /** Straight to the socket, since the way through a pipeline costs about as much as encrypting the packet. */
    @Override
    public void send(Channel channel, ByteBuffer packet, InetSocketAddress recipient) throws IOException {
        Socket socket = (Socket) ((EpollDatagramChannel) channel).fd();
        socket.sendTo(packet, packet.position(), packet.limit(), recipient.getAddress(), recipient.getPort());
    }

    @Override
    public long addressOf(ByteBuffer buffer) {
        return Buffer.memoryAddress(buffer);
    }

    @Override
    public void serveClients(ServerBootstrap server, ListenerConfig listener, NativeMemory memory, Duration keepAlive) {
        EpollAcceptor acceptor = new EpollAcceptor(listener, memory, keepAlive);
        Pipelines.serve(server.handler(acceptor), acceptor::admitChannel);
    }
}
