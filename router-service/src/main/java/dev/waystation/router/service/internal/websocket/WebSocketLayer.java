package dev.waystation.router.service.internal.websocket;

import dev.waystation.protocol.internal.websocket.WebSocket;
import dev.waystation.protocol.internal.websocket.WebSocketDecoder;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/**
 * Makes an open WebSocket look like a socket: bytes each way, and a Close frame as the end of one direction. Netty's own
 * decoder gathers each frame whole, which would be up to 16 MiB for each client outside the router's budget.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class WebSocketLayer extends ChannelDuplexHandler {
    private final WebSocketDecoder decoder = WebSocketDecoder.ofClientFrames();
    private boolean closeSent;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        if (decoder.end() != null) {
            bytes.release();
            return;
        }
        ByteBuffer frames = bytes.nioBuffer();
        ByteBuffer payload = frames.slice();
        decoder.decode(frames, payload);
        context.fireChannelRead(bytes.writerIndex(bytes.readerIndex() + payload.position()));
        answerPing(context);

        WebSocketDecoder.End end = decoder.end();
        if (end != null) {
            if (end.problem() != null) {
                context.fireExceptionCaught(new ProtocolException(end.problem()));
            }
            context.fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        // Not from here: this event can come from the middle of a write, and of the core's call.
        if (context.channel().isWritable() && decoder.hasPing()) {
            context.executor().execute(() -> answerPing(context));
        }
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ByteBuf payload = (ByteBuf) message;
        if (closeSent) {
            payload.release();
            promise.trySuccess();
            return;
        }
        context.write(header(context, WebSocket.BINARY, payload.readableBytes()), context.voidPromise());
        context.write(payload, promise);
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        endOutput(context);
        context.close(promise);
    }

    public void endOutput(ChannelHandlerContext context) {
        if (!closeSent && context.channel().isActive()) {
            closeSent = true;
            WebSocketDecoder.End end = decoder.end();
            sendControl(context, WebSocket.CLOSE, (end == null ? WebSocket.Status.NORMAL : end.status()).payload());
        }
    }

    /** Only when nothing else waits, so that a client that pings and never reads piles up no pongs. */
    private void answerPing(ChannelHandlerContext context) {
        byte[] ping = context.channel().isWritable() && !closeSent ? decoder.takePing() : null;
        if (ping != null) {
            sendControl(context, WebSocket.PONG, ping);
        }
    }

    private static void sendControl(ChannelHandlerContext context, int opcode, byte[] payload) {
        context.writeAndFlush(header(context, opcode, payload.length).writeBytes(payload));
    }

    private static ByteBuf header(ChannelHandlerContext context, int opcode, int length) {
        ByteBuf header = context.alloc().directBuffer(WebSocket.MAX_HEADER_BYTES);
        ByteBuffer fields = header.nioBuffer(0, WebSocket.MAX_HEADER_BYTES);
        WebSocket.putHeader(fields, opcode, length, false);
        return header.writerIndex(fields.position());
    }
}
