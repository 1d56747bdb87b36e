package dev.waystation.router.service.internal.tls;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Tells TLS from what is plain, reports that as an event, and leaves the pipeline. The three bytes that start TLS would be
 * the length of a first frame of over 64 KiB, which no HELLO has.
 */
public final class TlsDetector extends ChannelInboundHandlerAdapter {
    public enum Found {
        TLS,
        PLAIN
    }

    private static final byte HANDSHAKE_RECORD = 0x16;
    private static final byte MAJOR_VERSION = 3;
    private static final int TELLING_BYTES = 3;

    private ByteBuf earlier = Unpooled.EMPTY_BUFFER;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        if (earlier.isReadable() || bytes.readableBytes() < TELLING_BYTES) {
            ByteBuf joined = Unpooled.buffer().writeBytes(earlier).writeBytes(bytes);
            bytes.release();
            bytes = joined;
        }
        if (bytes.readableBytes() < TELLING_BYTES) {
            earlier = Unpooled.wrappedBuffer(bytes.array(), 0, bytes.readableBytes());
            bytes.release();
            return;
        }
        int at = bytes.readerIndex();
        boolean tls = bytes.getByte(at) == HANDSHAKE_RECORD
                && bytes.getByte(at + 1) == MAJOR_VERSION
                && bytes.getByte(at + 2) != 0;
        context.fireUserEventTriggered(tls ? Found.TLS : Found.PLAIN);
        context.fireChannelRead(bytes);
        context.pipeline().remove(this);
    }
}
