package dev.waystation.router.service.internal.channel;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.function.Consumer;

/** What holds for every client that is a Netty channel, whatever layers it has. */
public final class Pipelines {
    private static final int READ_BYTES = 64 * 1024;

    private Pipelines() {}

    public static void serve(ServerBootstrap server, Consumer<SocketChannel> admit) {
        server.childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.AUTO_CLOSE, false)
                // One read per loop pass, so that a flood takes turns with the others.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(1))
                // The backlog is the core's. A channel is writable only while Netty holds nothing for it.
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(1, 1))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        admit.accept(channel);
                    }
                });
    }

    /** Whether the client has ended its output: on the socket, in TLS or in WebSocket. */
    public static boolean isEndOfInput(Object event) {
        return event instanceof ChannelInputShutdownEvent;
    }

    /** Ends the output in the way of the topmost layer, or else of the socket. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure comes back as an event of the channel.
    public static void endOutput(SocketChannel channel) {
        List<LayerHandler> layers = LayerHandler.allOf(channel);
        if (layers.isEmpty()) {
            channel.shutdownOutput();
        } else {
            layers.get(layers.size() - 1).endOutput(channel);
        }
    }

    /** What a handler does as a {@link HandshakeBudget.Holder}. */
    public static void evict(ChannelHandlerContext context) {
        context.executor()
                .execute(() -> context.fireExceptionCaught(
                        new SocketTimeoutException("it left a handshake or a TLS record unfinished")));
        closeNow(context.channel());
    }

    /** What a layer threw, without the wrappers that Netty and unchecked code put around it. */
    public static Throwable unwrap(Throwable problem) {
        boolean wrapper = problem instanceof DecoderException || problem instanceof UncheckedIOException;
        return wrapper && problem.getCause() != null ? unwrap(problem.getCause()) : problem;
    }

    /** Lets each layer say goodbye, but does not wait for a socket that is full. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void closeNow(Channel channel) {
        channel.close();
    }
}
