package dev.waystation.router.service;

import dev.waystation.router.core.internal.Slab;
import dev.waystation.router.core.internal.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;

/** Copies one piece of the backlog into a pooled buffer for Netty, which so never holds more than that piece. */
final class PipelineWriter implements SocketWriter, Transport.Visitor {
    private final int pieceBytes;
    private ByteBuf piece = Unpooled.EMPTY_BUFFER;
    private long toSkip;

    PipelineWriter(int pieceBytes) {
        this.pieceBytes = pieceBytes;
    }

    @Override
    public long write(Channel channel, Transport.Output output) {
        return writeAfter(0, channel, output);
    }

    /** Like {@link #write}, for what follows bytes that have been sent some other way. */
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports its failure through the pipeline.
    long writeAfter(long sent, Channel channel, Transport.Output output) {
        int size = (int) Math.min(pieceBytes, output.size() - sent);
        piece = channel.alloc().directBuffer(size, size);
        toSkip = sent;
        output.visit(this);
        channel.writeAndFlush(piece, channel.voidPromise());
        piece = Unpooled.EMPTY_BUFFER;
        return size;
    }

    @Override
    public boolean visit(Slab slab, int offset, int length) {
        int skipped = (int) Math.min(toSkip, length);
        toSkip -= skipped;
        int count = Math.min(length - skipped, piece.writableBytes());
        if (count > 0) {
            var target = piece.internalNioBuffer(piece.writerIndex(), count);
            target.put(target.position(), slab.bytes(), offset + skipped, count);
            piece.writerIndex(piece.writerIndex() + count);
        }
        return piece.isWritable();
    }
}
