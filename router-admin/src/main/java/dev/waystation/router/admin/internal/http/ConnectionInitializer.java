package dev.waystation.router.admin.internal.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.concurrent.Future;
import java.util.LinkedHashSet;
import java.util.Set;

/** The admin port's connections: one request each, bounded in size, time and number. */
@SuppressWarnings("FutureReturnValueIgnored") // A close cannot fail.
final class ConnectionInitializer extends ChannelInitializer<Channel> {
    private static final int MAX_CONNECTIONS = 32;
    private static final int DEADLINE_SECONDS = 10;
    private static final int MAX_LINE_BYTES = 2048;

    /** A browser sends the cookies of every other program on localhost. */
    private static final int MAX_HEADER_BYTES = 16 * 1024;

    private static final int MAX_BODY_BYTES = 4096;

    private final Routes routes;
    private final Set<Channel> oldestFirst = new LinkedHashSet<>();

    ConnectionInitializer(Routes routes) {
        this.routes = routes;
    }

    @Override
    protected void initChannel(Channel channel) {
        // The oldest goes, not the newest: or else a few idle connections would fail every health check.
        if (oldestFirst.size() >= MAX_CONNECTIONS) {
            Channel oldest = oldestFirst.iterator().next();
            oldestFirst.remove(oldest);
            oldest.close();
        }
        oldestFirst.add(channel);
        Future<?> deadline = channel.eventLoop().schedule(() -> channel.close(), DEADLINE_SECONDS, SECONDS);
        channel.closeFuture().addListener(closed -> {
            deadline.cancel(false);
            oldestFirst.remove(channel);
        });
        // A pool would keep its memory for good, out of what the JVM allows the router outside the heap.
        channel.config().setAllocator(UnpooledByteBufAllocator.DEFAULT);
        HttpDecoderConfig sizes =
                new HttpDecoderConfig().setMaxInitialLineLength(MAX_LINE_BYTES).setMaxHeaderSize(MAX_HEADER_BYTES);
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(sizes),
                        new HttpObjectAggregator(MAX_BODY_BYTES, true),
                        new RequestHandler());
    }

    private final class RequestHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
        private boolean answered;

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (!answered) {
                answered = true;
                context.channel().config().setAutoRead(false);
                context.writeAndFlush(routes.answer(request)).addListener(ChannelFutureListener.CLOSE);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
            context.close(); // The other end has gone, or does not speak HTTP. Routes deals with our own failures.
        }
    }
}
