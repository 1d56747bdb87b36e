package dev.waystation.router.service.internal.tls;

import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.channel.LayerHandler;
import dev.waystation.router.service.internal.channel.Pipelines;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Has the router's handshake thread take a client through TLS's handshake, one step for each lot of bytes, and then gives way to
 * the layer. While a step is under way, the layer belongs to that thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class TlsHandshake extends ChannelInboundHandlerAdapter {
    public enum Event {
        DONE
    }

    /** Input piles up while a handshake waits for its thread. An honest client sends a tenth of this. */
    private static final int MAX_HANDSHAKE_BYTES = 64 * 1024;

    /** What the JDK keeps for a handshake, on top of its session. */
    private static final int HANDSHAKE_STATE_BYTES = 6 * 1024;

    private final ServerTls tls;
    private final LayerBuffers buffers;
    private final HandshakeBudget budget;
    private final TlsLayer layer;
    private HandshakeBudget.Holder holder = () -> {};
    private ByteBuf waiting = Unpooled.EMPTY_BUFFER;
    private int received;
    private boolean stepping;
    private boolean answered;

    /** The socket's input has ended, which must not overtake the frames that came with the handshake's last record. */
    private @Nullable Object endOfInput;

    public TlsHandshake(ServerTls tls, LayerBuffers buffers, HandshakeBudget budget) {
        if (!budget.hasRoomForSession()) {
            throw refusal("the heap has no room for another TLS connection; raise --memory, or Java's -Xmx");
        }
        this.tls = tls;
        this.buffers = buffers;
        this.budget = budget;
        this.layer = new TlsLayer(tls.certificates().current().newEngine(), buffers, budget);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        holder = () -> Pipelines.evict(context);
        context.channel().closeFuture().addListener(closed -> {
            if (!stepping) {
                layer.close();
            }
        });
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        budget.forget(holder);
        waiting = Unpooled.EMPTY_BUFFER;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (received > MAX_HANDSHAKE_BYTES) {
                throw refusal("its TLS handshake is too long");
            }
            received += bytes.readableBytes();
            waiting = join(waiting.nioBuffer(), bytes.nioBuffer());
        } finally {
            bytes.release();
        }
        budget.hold(holder, HANDSHAKE_STATE_BYTES + received);
        proceed(context);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (stepping && answered && Pipelines.isEndOfInput(event)) {
            context.channel().config().setAutoRead(false);
            endOfInput = event;
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    private void proceed(ChannelHandlerContext context) {
        if (stepping || !context.channel().isOpen()) {
            return;
        }
        if (waiting.isReadable()) {
            ByteBuffer input = waiting.nioBuffer();
            waiting = Unpooled.EMPTY_BUFFER;
            stepping = tls.offerStep(() -> step(context, input), answered);
            if (!stepping) {
                context.fireExceptionCaught(refusal("too many TLS handshakes are waiting"));
            }
        } else if (endOfInput != null) {
            context.fireUserEventTriggered(endOfInput);
        }
    }

    /** On the handshake thread. */
    private void step(ChannelHandlerContext context, ByteBuffer input) {
        Runnable next;
        try {
            ByteBuffer out = tls.handshakeOutput.clear();
            boolean done = context.channel().isOpen() && layer.handshake(input, tls.handshakeRecord, out);
            ByteBuf output =
                    Unpooled.wrappedBuffer(new byte[out.flip().remaining()]).setBytes(0, out);
            next = () -> afterStep(context, output, done, input);
        } catch (RuntimeException | OutOfMemoryError e) {
            next = () -> context.fireExceptionCaught(e);
        }
        Runnable outcome = next;
        context.executor().execute(() -> {
            stepping = false;
            if (context.channel().isOpen()) {
                outcome.run();
            } else {
                layer.close();
            }
        });
    }

    private void afterStep(ChannelHandlerContext context, ByteBuf output, boolean done, ByteBuffer rest) {
        if (output.isReadable()) {
            answered = true;
            context.writeAndFlush(output);
        }
        IOException failure = layer.failure();
        if (failure != null) {
            context.fireExceptionCaught(failure);
        } else if (done) {
            context.pipeline().addAfter(context.name(), null, new LayerHandler(layer, buffers, budget));
            context.fireUserEventTriggered(Event.DONE);
            context.fireChannelRead(join(rest, waiting.nioBuffer()));
            if (endOfInput != null) {
                context.fireUserEventTriggered(endOfInput);
            }
            context.pipeline().remove(this);
        } else {
            proceed(context);
        }
    }

    /** On the heap, so that a few bytes do not keep a whole read buffer from its pool, and nothing needs releasing. */
    private static ByteBuf join(ByteBuffer first, ByteBuffer second) {
        ByteBuffer both = ByteBuffer.allocate(first.remaining() + second.remaining());
        return Unpooled.wrappedBuffer(both.put(first).put(second).array());
    }

    private static UncheckedIOException refusal(String problem) {
        return new UncheckedIOException(new SSLException(problem));
    }
}
