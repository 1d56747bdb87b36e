package dev.waystation.router.service;

import dev.waystation.protocol.internal.websocket.HttpHead;
import dev.waystation.protocol.internal.wire.FramingException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;

/** Reads one HTTP request, reports the answer that it deserves as an event, and leaves the pipeline. */
final class RequestReader extends ChannelInboundHandlerAdapter {
    private final HttpHead.Reader reader = new HttpHead.Reader();
    private final OriginPolicy origins;
    private final Leftovers leftovers;
    private int taken;

    RequestReader(OriginPolicy origins, Leftovers leftovers) {
        this.origins = origins;
        this.leftovers = leftovers;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        ByteBuffer rest = bytes.nioBuffer();
        WebSocketUpgrade answer;
        try {
            HttpHead request = reader.read(rest);
            answer = request == null ? null : WebSocketUpgrade.answer(request, origins);
        } catch (FramingException e) {
            answer = WebSocketUpgrade.badRequest(e.getMessage());
        }
        if (answer == null) {
            taken += bytes.readableBytes();
            bytes.release();
            leftovers.set(context, taken);
            return;
        }
        context.fireUserEventTriggered(answer);
        context.fireChannelRead(bytes.skipBytes(bytes.readableBytes() - rest.remaining()));
        context.pipeline().remove(this);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        leftovers.forget(context);
    }
}
