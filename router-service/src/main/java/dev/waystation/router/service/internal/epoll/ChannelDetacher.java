package dev.waystation.router.service.internal.epoll;

import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.service.internal.handshake.PendingConnection;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Takes a channel off the loop and leaves its socket open, so that a client needs no pipeline after its handshakes. */
final class ChannelDetacher extends ChannelInboundHandlerAdapter {
    private final ByteBuf earlier = Unpooled.buffer(0);

    private ChannelDetacher() {}

    /** Unless the client goes meanwhile, the successor is given what the channel has read. It must take the connection over. */
    static void begin(Channel channel, PendingConnection pending, Consumer<ByteBuffer> successor) {
        ChannelDetacher detacher = new ChannelDetacher();
        channel.pipeline().addLast(detacher);
        channel.config().setAutoRead(false);
        channel.deregister().addListener(done -> {
            try {
                // Netty holds output only for a client that has not read the few bytes of its handshakes.
                if (done.isSuccess() && channel.isOpen() && channel.isWritable() && pending.isAdmitted()) {
                    successor.accept(detacher.earlier.nioBuffer());
                }
            } finally {
                detacher.earlier.release();
                pending.inputEnded(CloseCause.LOST); // Nothing, if it has been taken over.
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        earlier.writeBytes(bytes);
        bytes.release();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
        // A socket or a layer that is broken tells its next reader too.
    }
}
