package dev.waystation.router.service.internal.listener;

import dev.waystation.router.service.internal.handshake.ListenerConfig;
import dev.waystation.router.service.internal.loop.NativeMemory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What differs between Linux's epoll and the JDK's NIO. */
public interface Sockets {
    IoHandlerFactory ioHandler();

    /** With no family, it takes both IPv4 and IPv6 where the machine has them. */
    ServerChannel serverChannel(@Nullable SocketProtocolFamily family);

    DatagramChannel datagramChannel(@Nullable SocketProtocolFamily family);

    /** Sends what a direct buffer holds, through one of these channels, or drops it if the channel is backed up. */
    void send(Channel channel, ByteBuffer packet, InetSocketAddress recipient) throws IOException;

    /** Where a direct buffer lies, if these sockets need to know. */
    long addressOf(ByteBuffer buffer);

    /** Sets up a server so that it joins each client that it accepts to the core. */
    void serveClients(ServerBootstrap server, ListenerConfig listener, NativeMemory memory, Duration keepAlive)
            throws IOException;
}
