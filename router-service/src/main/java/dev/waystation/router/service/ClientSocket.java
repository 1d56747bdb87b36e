package dev.waystation.router.service;

import dev.waystation.router.core.internal.CloseCause;
import dev.waystation.router.core.internal.Connection;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.Transport;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins one Netty channel to the core. The channel's two directions end separately, and only the core closes it. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
final class ClientSocket extends ChannelInboundHandlerAdapter implements Transport {
    private final SocketChannel channel;
    private final Pump pump;
    private final RouterCore core;
    private final SharedReadBuffer input;
    private final SocketWriter writer;
    private final FoldingLog log;
    private @Nullable Connection connection;
    private CloseCause endCause = CloseCause.BY_CLIENT;
    private boolean outputEnded;

    /** Netty reports on a write while it is being made, and the core must not be called from inside its own call. */
    private boolean calledByCore;

    ClientSocket(SocketChannel channel, Pump pump, SharedReadBuffer input, SocketWriter writer, FoldingLog log) {
        this.channel = channel;
        this.pump = pump;
        this.core = pump.core;
        this.input = input;
        this.writer = writer;
        this.log = log;
    }

    SocketChannel channel() {
        return channel;
    }

    /** Gives up on a peer that no longer answers. */
    void abandon() {
        endCause = CloseCause.DEAD;
        channel.close();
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
    public void channelRead(ChannelHandlerContext context, Object sharedBuffer) {
        if (connection != null) {
            core.received(connection, input.lastRead(), System.nanoTime());
            pump.flushSoon();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // Nothing follows in the pipeline, so the event need not travel on.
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
            noteFailure(failure);
        } else {
            log.logBug("closing " + connection, problem);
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
        // A closed channel's descriptor may already belong to another client.
        if (outputEnded || !channel.isOpen()) {
            return output.size();
        }
        calledByCore = true;
        try {
            return writer.write(channel, output);
        } catch (IOException e) {
            noteFailure(e);
            outputEnded = true;
            return output.size();
        } finally {
            calledByCore = false;
        }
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

    private void noteFailure(IOException failure) {
        if (endCause == CloseCause.BY_CLIENT) {
            // Neither transport has a type for the error with which keepalive gives up.
            endCause = String.valueOf(failure.getMessage()).contains("timed out") ? CloseCause.DEAD : CloseCause.LOST;
        }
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
