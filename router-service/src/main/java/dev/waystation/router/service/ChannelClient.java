package dev.waystation.router.service;

import dev.waystation.router.core.internal.CloseCause;
import dev.waystation.router.core.internal.Connection;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins one Netty channel to the core. The channel's two directions end separately, and only the core closes it. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
final class ChannelClient extends ChannelInboundHandlerAdapter implements Transport {
    /** The most that is copied out of the backlog, and so the most that Netty ever holds for one client. */
    private static final int PIECE_BYTES = 64 * 1024;

    private final SocketChannel channel;
    private final Pump pump;
    private final RouterCore core;
    private @Nullable Connection connection;
    private CloseCause endCause = CloseCause.BY_CLIENT;
    private boolean outputEnded;

    /** Netty reports on a write while it is being made, and the core must not be called from inside its own call. */
    private boolean calledByCore;

    ChannelClient(SocketChannel channel, Pump pump) {
        this.channel = channel;
        this.pump = pump;
        this.core = pump.core;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (channel.remoteAddress() == null) {
            channel.close(); // It was reset before it could be accepted.
            return;
        }
        connection = core.accept(this, channel.remoteAddress(), System.nanoTime());
        pump.flushSoon();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (connection != null) {
                pump.flushSoon();
                core.received(
                        connection,
                        bytes.internalNioBuffer(bytes.readerIndex(), bytes.readableBytes()),
                        System.nanoTime());
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        reportWritable();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            channel.config().setAutoRead(false);
            reportInputEnded();
        } else if (event instanceof ChannelOutputShutdownEvent) {
            outputEnded = true;
            reportWritable();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        outputEnded = true;
        reportInputEnded();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable problem) {
        if (problem instanceof IOException failure) {
            endCause = endCause.after(failure.getMessage());
        } else {
            pump.log.logBug("closing " + connection, problem);
            endCause = CloseCause.LOST;
            channel.close();
        }
    }

    @Override
    public boolean isWritable() {
        return outputEnded || channel.isWritable();
    }

    @Override
    public long write(Output output) {
        if (outputEnded) {
            return output.size();
        }
        int size = (int) Math.min(PIECE_BYTES, output.size());
        ByteBuf piece = channel.alloc().directBuffer(size, size);
        output.copyTo(piece.internalNioBuffer(0, size));
        calledByCore = true;
        channel.writeAndFlush(piece.writerIndex(size), channel.voidPromise());
        calledByCore = false;
        return size;
    }

    @Override
    public void setReading(boolean reading) {
        channel.config().setAutoRead(reading);
    }

    @Override
    public void shutdownOutput() {
        if (!outputEnded) {
            outputEnded = true;
            calledByCore = true;
            channel.shutdownOutput();
            calledByCore = false;
        }
    }

    @Override
    public void close() {
        connection = null;
        channel.close();
    }

    private void reportWritable() {
        if (connection != null && !calledByCore && isWritable()) {
            core.writable(connection);
            pump.flushSoon();
        }
    }

    private void reportInputEnded() {
        if (connection != null) {
            core.inputEnded(connection, endCause, System.nanoTime());
            pump.flushSoon();
        }
    }
}
