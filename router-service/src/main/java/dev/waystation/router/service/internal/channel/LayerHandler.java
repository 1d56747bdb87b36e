package dev.waystation.router.service.internal.channel;

import dev.waystation.router.service.internal.layer.Layer;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Layer} in a channel's pipeline, and closes it with the channel. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class LayerHandler extends ChannelDuplexHandler implements HandshakeBudget.Holder {
    private final Layer layer;
    private final LayerBuffers buffers;
    private final HandshakeBudget budget;
    private @Nullable ChannelHandlerContext place;
    private boolean endReported;

    public LayerHandler(Layer layer, LayerBuffers buffers, HandshakeBudget budget) {
        this.layer = layer;
        this.buffers = buffers;
        this.budget = budget;
    }

    /** From the socket up. */
    static List<LayerHandler> allOf(Channel channel) {
        return channel.pipeline().toMap().values().stream()
                .filter(LayerHandler.class::isInstance)
                .map(LayerHandler.class::cast)
                .toList();
    }

    /** Takes the layers, from the socket up, out of a channel that will not be used again. The caller must close them. */
    public static List<Layer> takeLayers(Channel channel) {
        List<LayerHandler> handlers = allOf(channel);
        handlers.forEach(channel.pipeline()::remove);
        return handlers.stream().map(handler -> handler.layer).toList();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        place = context;
        context.channel().closeFuture().addListener(closed -> {
            budget.forget(this);
            layer.close();
        });
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        budget.forget(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            ByteBuffer payload = layer.decode(bytes.nioBuffer());
            if (payload.hasRemaining()) {
                context.fireChannelRead(copy(context, payload));
            }
        } finally {
            bytes.release();
        }
        answer(context);
        budget.hold(this, layer.heldBytes());
        reportEnd(context);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        // Not from here: this event can come from the middle of a write, and of the core's call.
        if (context.channel().isWritable() && layer.owesAnswer()) {
            context.executor().execute(() -> answer(context));
        }
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ByteBuf payload = (ByteBuf) message;
        try {
            ByteBuffer direct = buffers.payload.clear().put(payload.nioBuffer()).flip();
            context.write(copy(context, layer.encode(direct)), promise);
        } finally {
            payload.release();
        }
        if (layer.hasInputEnded() && !endReported) {
            context.executor().execute(() -> reportEnd(context));
        }
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        ByteBuffer last = layer.endOutput();
        if (last.hasRemaining() && context.channel().isActive()) {
            context.writeAndFlush(copy(context, last));
        }
        context.close(promise);
    }

    @Override
    public void evict() {
        Pipelines.evict(Objects.requireNonNull(place));
    }

    void endOutput(SocketChannel channel) {
        ChannelHandlerContext context = Objects.requireNonNull(place);
        context.writeAndFlush(copy(context, layer.endOutput())).addListener(sent -> {
            if (layer.endsSocketOutput()) {
                channel.shutdownOutput();
            }
        });
    }

    private void answer(ChannelHandlerContext context) {
        if (layer.owesAnswer() && context.channel().isWritable() && !context.isRemoved()) {
            context.writeAndFlush(copy(context, layer.takeAnswer()));
        }
    }

    private void reportEnd(ChannelHandlerContext context) {
        if (layer.hasInputEnded() && !endReported && context.channel().isOpen()) {
            endReported = true;
            IOException failure = layer.failure();
            if (failure != null) {
                context.fireExceptionCaught(failure);
            }
            context.fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        }
    }

    private static ByteBuf copy(ChannelHandlerContext context, ByteBuffer shared) {
        return context.alloc().directBuffer(shared.remaining()).writeBytes(shared);
    }
}
