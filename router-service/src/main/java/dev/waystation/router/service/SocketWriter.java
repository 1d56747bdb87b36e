package dev.waystation.router.service;

import dev.waystation.router.core.internal.Transport;
import io.netty.channel.Channel;
import java.io.IOException;

/** Moves a backlog towards a socket. One writer serves all the connections of a loop. */
interface SocketWriter {
    /** Returns how many bytes it took. If the socket is then full, the channel is unwritable until it has room. */
    long write(Channel channel, Transport.Output output) throws IOException;
}
