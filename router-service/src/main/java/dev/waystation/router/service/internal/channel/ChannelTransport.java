package dev.waystation.router.service.internal.channel;

import dev.waystation.protocol.internal.websocket.WebSocket;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.service.internal.loop.CoreDriver;
import dev.waystation.router.service.internal.loop.SocketErrors;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Joins one Netty channel to the core. The channel's two directions end separately, and only the core closes it. */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here comes back as an event of the channel.
public final class ChannelTransport extends ChannelInboundHandlerAdapter implements ClientTransport {
    /** The most that is copied out of the backlog at once, and so the most that Netty ever holds for one client. */
    private static final int PIECE_BYTES = 64 * 1024;

    /** One TLS record. A public router has many more slow readers than a game's own, so it lets each hold less. */
    private static final int LAYERED_PIECE_BYTES = 16 * 1024 - WebSocket.MAX_HEADER_BYTES;

    private final SocketChannel channel;
    private final CoreDriver driver;
    private final RouterCore core;

    private final int pieceBytes;
    private @Nullable Connection connection;
    private CloseCause endCause = CloseCause.BY_CLIENT;
    private boolean outputEnded;

    /** Netty reports on a write while it is being made, and the core must not be called from inside its own call. */
    private boolean calledByCore;

    private ChannelTransport(SocketChannel channel, CoreDriver driver) {
        this.channel = channel;
        this.driver = driver;
        this.core = driver.core();
        this.pieceBytes = LayerHandler.allOf(channel).isEmpty() ? PIECE_BYTES : LAYERED_PIECE_BYTES;
    }

    /** Serves a channel whose pipeline ends in frames. The function gives the transport its connection. */
    public static void serve(SocketChannel channel, CoreDriver driver, Function<ClientTransport, Connection> admit) {
        ChannelTransport transport = new ChannelTransport(channel, driver);
        channel.pipeline().addLast(transport);
        driver.flushSoon();
        transport.connection = admit.apply(transport);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (connection != null) {
                driver.flushSoon();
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
        if (Pipelines.isEndOfInput(event)) {
            channel.config().setAutoRead(false);
            reportInputEnded();
        } else if (event instanceof ChannelOutputShutdownEvent) {
            // Unless the core asked for it, a write has failed.
            endCause = outputEnded ? endCause : endCause.afterFailure(false);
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
    public void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        Throwable problem = Pipelines.unwrap(thrown);
        if (problem instanceof ProtocolException) {
            refuse(String.valueOf(problem.getMessage()));
        } else if (problem instanceof SSLException) {
            endCause = CloseCause.LOST;
            Pipelines.closeNow(channel);
        } else if (problem instanceof IOException) {
            endCause = endCause.afterFailure(SocketErrors.isTimeout(problem));
        } else {
            driver.log().logBug("closing " + connection, problem);
            endCause = CloseCause.LOST;
            Pipelines.closeNow(channel);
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
        ByteBuf bytes = channel.alloc().directBuffer(size, size);
        try {
            output.copyTo(bytes.internalNioBuffer(0, size));
            bytes.writerIndex(size);
            calledByCore = true;
            do {
                channel.writeAndFlush(nextPiece(bytes), channel.voidPromise());
            } while (bytes.isReadable() && channel.isWritable());
            return bytes.readerIndex();
        } finally {
            calledByCore = false;
            bytes.release();
        }
    }

    /** A copy where a slice would keep more memory than a piece may. */
    private ByteBuf nextPiece(ByteBuf bytes) {
        int size = Math.min(pieceBytes, bytes.readableBytes());
        return size == bytes.capacity() ? bytes.readRetainedSlice(size) : bytes.readBytes(size);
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
            Pipelines.endOutput(channel);
            calledByCore = false;
        }
    }

    @Override
    public void close() {
        connection = null;
        Pipelines.closeNow(channel);
    }

    private void refuse(String why) {
        if (connection != null) {
            core.refuse(connection, CloseCause.FRAMING_ERROR, why, System.nanoTime());
            driver.flushSoon();
        }
    }

    private void reportWritable() {
        if (connection != null && !calledByCore && isWritable()) {
            core.writable(connection);
            driver.flushSoon();
        }
    }

    private void reportInputEnded() {
        if (connection != null) {
            core.inputEnded(connection, endCause, System.nanoTime());
            driver.flushSoon();
        }
    }
}
