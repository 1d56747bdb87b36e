package dev.waystation.router.service;

import dev.waystation.protocol.internal.KeepAlive;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What differs between Linux's epoll and the JDK's NIO. */
interface Sockets {
    static Sockets choose(boolean allowNative) {
        return allowNative && Epoll.isAvailable() ? new EpollSockets() : new NioSockets();
    }

    IoHandlerFactory ioHandler();

    /** With no family, it takes both IPv4 and IPv6 where the machine has them. */
    ServerChannel serverChannel(@Nullable SocketProtocolFamily family);

    DatagramChannel ipv4DatagramChannel();

    void tune(ServerBootstrap bootstrap, KeepAlive keepAlive) throws IOException;

    /** Where a direct buffer lies, if the writer needs to know. */
    long addressOf(ByteBuffer buffer);

    SocketWriter newWriter(NativeMemory memory);

    /**
     * Whether the peer has left what was sent to it unacknowledged for that long. Keepalive does not cover this: it starts
     * only when nothing is in flight, and a game keeps sending to a player who has vanished.
     */
    boolean isUnresponsive(Channel channel, long millis);
}
