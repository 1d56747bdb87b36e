package dev.waystation.router.service.internal.websocket;

import dev.waystation.protocol.internal.websocket.HttpHead;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.channel.Pipelines;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;

/** Reads one HTTP request, reports it and then the answer that it deserves as events, and leaves the pipeline. */
public final class UpgradeRequestReader extends ChannelInboundHandlerAdapter {
    private final HttpHead.Reader reader = new HttpHead.Reader();
    private final OriginPolicy origins;
    private final HandshakeBudget budget;
    private HandshakeBudget.Holder holder = () -> {};
    private int taken;

    public UpgradeRequestReader(OriginPolicy origins, HandshakeBudget budget) {
        this.origins = origins;
        this.budget = budget;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        holder = () -> Pipelines.evict(context);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        ByteBuffer rest = bytes.nioBuffer();
        HttpHead request = null;
        UpgradeResponse answer;
        try {
            request = reader.read(rest);
            answer = request == null ? null : UpgradeResponse.answer(request, origins);
        } catch (FramingException e) {
            answer = UpgradeResponse.badRequest(e.getMessage());
        }
        if (answer == null) {
            taken += bytes.readableBytes();
            bytes.release();
            budget.hold(holder, taken);
            return;
        }
        if (request != null) {
            context.fireUserEventTriggered(request);
        }
        context.fireUserEventTriggered(answer);
        context.fireChannelRead(bytes.skipBytes(bytes.readableBytes() - rest.remaining()));
        context.pipeline().remove(this);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        budget.forget(holder);
    }
}
