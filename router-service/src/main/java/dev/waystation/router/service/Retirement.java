package dev.waystation.router.service;

import dev.waystation.router.core.internal.port.CloseCause;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Takes a channel off the loop and leaves its socket open, so that a plain client needs no pipeline after its first bytes. */
final class Retirement extends ChannelInboundHandlerAdapter {
    private final ByteBuf earlier = Unpooled.buffer(0);

    private Retirement() {}

    /** Unless the client goes meanwhile, the successor is given what the channel has read. It must claim the place. */
    static void begin(Channel channel, Reservation place, Consumer<ByteBuffer> successor) {
        Retirement retirement = new Retirement();
        channel.pipeline().addLast(retirement);
        channel.config().setAutoRead(false);
        channel.deregister().addListener(done -> {
            try {
                if (done.isSuccess() && channel.isOpen() && place.isHeld()) {
                    successor.accept(retirement.earlier.nioBuffer());
                }
            } finally {
                retirement.earlier.release();
                place.inputEnded(CloseCause.LOST); // Nothing, if the place has been claimed.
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
        // A socket that is broken tells its next reader too.
    }
}
