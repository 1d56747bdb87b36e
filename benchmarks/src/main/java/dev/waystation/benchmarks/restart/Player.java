package dev.waystation.benchmarks.restart;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.wire.WireException;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The least of a player that holds a seat and resumes it. Thousands of real clients would need two cores for their own handshakes
 * for longer than the router does.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every failure closes the channel, which is watched.
final class Player {
    static final int GRACE_SECONDS = 30;
    static final int SEATS = 8;

    private static final int TRY_SECONDS = 5;
    private static final WireString NAME = WireString.cut("restart", 63);
    private static final int FEATURES =
            Feature.NO_LINKED_BLOCKS.mask() | Feature.LOBBY.mask() | Feature.HEARTBEATS.mask() | Feature.RESUME.mask();

    private final Bootstrap router;
    private final SslContext tls;
    private @Nullable Token token;
    private @Nullable Channel socket;
    private long taken;
    private int attempts;

    Player(Bootstrap router, SslContext tls) {
        this.router = router;
        this.tls = tls;
    }

    /** Enters the session, or creates one if that is 0, and gives its id. */
    CompletableFuture<Integer> enter(int session) {
        SessionConfig config = new SessionConfig(
                NAME, NAME, SEATS, false, false, GRACE_SECONDS * 1000L, SecretBytes.EMPTY, PropertySet.EMPTY);
        ClientMessage request = session == 0
                ? new LobbyRequest.Create(config, PropertySet.EMPTY, null)
                : new LobbyRequest.Enter(session, null, NAME, SecretBytes.EMPTY, PropertySet.EMPTY);
        CompletableFuture<Integer> seated = new CompletableFuture<>();
        Channel channel = dial(new ClientMessage.Hello(NAME, FrameHeader.VERSION, FEATURES), (link, kind, payload) -> {
            if (kind == FrameType.WELCOME) {
                send(link, request);
            } else if (kind == FrameType.SEATED) {
                seated.complete(payload.u32());
            }
        });
        channel.closeFuture().addListener(closed -> seated.completeExceptionally(new IOException("it got no seat")));
        return seated;
    }

    /** Tries as the protocol advises. Gives the time at which it was back, or nothing if the deadline came first. */
    CompletableFuture<OptionalLong> resume(long deadline) {
        CompletableFuture<OptionalLong> back = new CompletableFuture<>();
        attempt(deadline, back);
        return back;
    }

    void cut() {
        Objects.requireNonNull(socket).close().syncUninterruptibly();
    }

    private void attempt(long deadline, CompletableFuture<OptionalLong> back) {
        if (System.nanoTime() - deadline > 0) {
            back.complete(OptionalLong.empty());
            return;
        }
        Channel channel = dial(
                new LinkMessage.Resume(Objects.requireNonNull(token), taken, ++attempts), (link, kind, payload) -> {
                    if (kind == FrameType.PULSE) {
                        back.complete(OptionalLong.of(System.nanoTime()));
                    }
                });
        channel.eventLoop().schedule(() -> back.isDone() ? null : channel.close(), TRY_SECONDS, SECONDS);
        channel.closeFuture().addListener(closed -> {
            if (!back.isDone()) {
                int pause = ThreadLocalRandom.current().nextInt(50, 1000);
                channel.eventLoop().schedule(() -> attempt(deadline, back), pause, MILLISECONDS);
            }
        });
    }

    private interface Listener {
        void onFrame(Channel link, FrameType kind, PayloadReader payload) throws WireException;
    }

    private Channel dial(ClientMessage first, Listener listener) {
        ChannelInitializer<Channel> layers = new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                channel.pipeline()
                        .addLast(tls.newHandler(channel.alloc()))
                        .addLast(new LengthFieldBasedFrameDecoder(ByteOrder.LITTLE_ENDIAN, 1 << 16, 0, 4, 0, 0, true))
                        .addLast(new Frames(first, listener));
            }
        };
        socket = router.clone().handler(layers).connect().channel();
        return socket;
    }

    private static void send(Channel channel, ClientMessage message) {
        channel.writeAndFlush(Unpooled.wrappedBuffer(message.toFrame().array()));
    }

    private final class Frames extends SimpleChannelInboundHandler<ByteBuf> {
        private final ClientMessage first;
        private final Listener listener;

        Frames(ClientMessage first, Listener listener) {
            this.first = first;
            this.listener = listener;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            send(context.channel(), first);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) throws WireException {
            FrameHeader frame = new FrameHeader().wrap(ByteBufUtil.getBytes(bytes), 0);
            FrameType kind = frame.checkFields();
            PayloadReader payload = new PayloadReader(frame.array(), FrameHeader.BYTES, frame.bodySize());
            if (kind == FrameType.ERROR) {
                context.close();
            } else if (kind != FrameType.WELCOME && kind != FrameType.PULSE) {
                taken += frame.frameSize();
            }
            if (kind == FrameType.TICKET) {
                token = ((LinkMessage.SeatHeld) RouterMessage.read(kind, frame, payload)).token();
            }
            listener.onFrame(context.channel(), kind, payload);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
            context.close();
        }
    }
}
