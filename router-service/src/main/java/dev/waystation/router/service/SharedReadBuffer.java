package dev.waystation.router.service;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import java.nio.ByteBuffer;

/**
 * Makes every connection read into one buffer, once per loop pass. That is sound only because the core is done with the
 * bytes before the next read: no handler that keeps a buffer may go into such a pipeline.
 */
final class SharedReadBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
    private static final int BYTES = 256 * 1024;

    private final ByteBuf buffer;
    private final ByteBuffer view;

    SharedReadBuffer(NativeMemory memory) {
        buffer = Unpooled.unreleasableBuffer(memory.block(BYTES));
        view = buffer.nioBuffer(0, BYTES);
    }

    /** What the last read brought. */
    ByteBuffer lastRead() {
        return view.clear().limit(buffer.writerIndex());
    }

    @Override
    @SuppressWarnings("deprecation") // The interface still has Handle, although Netty requires its subtype.
    public Handle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public int guess() {
                return BYTES;
            }

            @Override
            public ByteBuf allocate(ByteBufAllocator unused) {
                return buffer.clear();
            }
        };
    }
}
