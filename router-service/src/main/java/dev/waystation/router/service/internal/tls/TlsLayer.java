package dev.waystation.router.service.internal.tls;

import dev.waystation.router.service.internal.channel.HandshakeBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import javax.net.ssl.SSLException;

/** Netty's TLS, with bounds on what a client can make it hold or compute. */
public final class TlsLayer extends SslHandler {
    /** Input piles up while a handshake waits for its thread. An honest client sends a tenth of this. */
    private static final int MAX_HANDSHAKE_BYTES = 64 * 1024;

    /** What the JDK keeps for a handshake, on top of its session. */
    private static final int HANDSHAKE_STATE_BYTES = 6 * 1024;

    /** The engine answers some records by itself, whether or not the client reads the answers. */
    private static final int MAX_UNSENT_BYTES = 256 * 1024;

    private final HandshakeBudget budget;
    private int handshakeBytes;

    private TlsLayer(ServerTls tls, Executor handshakes, HandshakeBudget budget) {
        super(tls.certificates().current().newEngine(), handshakes);
        this.budget = budget;
        setHandshakeTimeoutMillis(0); // The deadline for HELLO covers it.
        setCumulator(TlsLayer::joinOnHeap);
    }

    public static TlsLayer of(Channel channel, ServerTls tls, HandshakeBudget budget) {
        if (!budget.hasRoomForSession()) {
            throw refusal("the heap has no room for another TLS connection; raise --memory, or Java's -Xmx");
        }
        return new TlsLayer(tls, task -> delegate(channel, tls, task), budget);
    }

    private static void delegate(Channel channel, ServerTls tls, Runnable task) {
        TlsLayer layer = channel.pipeline().get(TlsLayer.class);
        if (layer == null || layer.handshakeFuture().isDone()) {
            throw refusal("it asked for a second TLS handshake");
        }
        try {
            tls.handshakes().execute(() -> {
                if (channel.isActive()) {
                    task.run();
                }
            });
        } catch (RejectedExecutionException e) {
            throw refusal("too many TLS handshakes are waiting");
        }
    }

    /** The JDK's engine works on the heap, and half a record must not keep a whole read buffer from its pool. */
    private static ByteBuf joinOnHeap(ByteBufAllocator unused, ByteBuf kept, ByteBuf more) {
        try {
            return Unpooled.buffer(kept.readableBytes() + more.readableBytes())
                    .writeBytes(kept)
                    .writeBytes(more);
        } finally {
            kept.release();
            more.release();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        ByteBuf bytes = (ByteBuf) message;
        boolean flood = !handshakeFuture().isDone() && handshakeBytes > MAX_HANDSHAKE_BYTES;
        if (flood || hasTooMuchUnsent(context.channel())) {
            bytes.release();
            throw refusal(flood ? "its TLS handshake is too long" : "it does not read the answers of TLS");
        }
        if (!handshakeFuture().isDone()) {
            handshakeBytes += bytes.readableBytes();
        }
        super.channelRead(context, bytes);
        if (!context.isRemoved()) {
            budget.hold(
                    context,
                    handshakeFuture().isDone() ? internalBuffer().capacity() : HANDSHAKE_STATE_BYTES + handshakeBytes);
        }
    }

    private static boolean hasTooMuchUnsent(Channel channel) {
        // Once the output is shut, Netty holds nothing, but reports that it will never be writable.
        long unsent = channel.bytesBeforeWritable();
        return unsent > MAX_UNSENT_BYTES && unsent != Long.MAX_VALUE;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) throws Exception {
        budget.countSessions(1);
        super.handlerAdded(context);
    }

    @Override
    public void handlerRemoved0(ChannelHandlerContext context) throws Exception {
        budget.countSessions(-1);
        budget.forget(context);
        super.handlerRemoved0(context);
    }

    /** Ends the output, of TLS and then of the socket. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure comes back as an event of the channel.
    public void endOutput(SocketChannel channel) {
        closeOutbound().addListener(sent -> channel.shutdownOutput());
    }

    private static UncheckedIOException refusal(String problem) {
        return new UncheckedIOException(new SSLException(problem));
    }
}
