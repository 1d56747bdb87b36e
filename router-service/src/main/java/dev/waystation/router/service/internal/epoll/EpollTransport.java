package dev.waystation.router.service.internal.epoll;

import static io.netty.channel.epoll.EpollIoOps.EPOLLERR;
import static io.netty.channel.epoll.EpollIoOps.EPOLLIN;
import static io.netty.channel.epoll.EpollIoOps.EPOLLOUT;
import static io.netty.channel.epoll.EpollIoOps.EPOLLRDHUP;

import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.service.internal.loop.SocketErrors;
import io.netty.channel.IoEvent;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoEvent;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.Socket;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.NotYetConnectedException;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins one socket to the core, straight on Netty's event loop. A channel and its pipeline would add a dozen objects, and
 * with hundreds of busy clients each of those is a cache miss for every read.
 */
sealed class EpollTransport implements EpollIoHandle, ClientTransport, IntFunction<ByteBuffer>
        permits LayeredTransport {
    private static final int EPOLLHUP = 0x10;

    /** Reported whether or not they were asked for, and again and again. */
    private static final int TROUBLE = EPOLLERR.value() | EPOLLHUP;

    final EpollAcceptor acceptor;
    private final Socket socket;
    private @Nullable IoRegistration registration;
    private @Nullable Connection connection;
    private CloseCause endCause = CloseCause.BY_CLIENT;
    private boolean reading = true;
    private boolean full;
    private boolean sawEnd;
    private boolean inputEnded;
    private boolean outputEnded;

    EpollTransport(EpollAcceptor acceptor, Socket socket) {
        this.acceptor = acceptor;
        this.socket = socket;
    }

    /** On the loop's own thread, where registering is immediate. */
    void start(IoEventLoop loop, Function<ClientTransport, Connection> admit) throws IOException {
        assert loop.inEventLoop();
        Future<IoRegistration> registered = loop.register(this);
        if (!registered.isSuccess()) {
            throw new IOException(registered.cause());
        }
        registration = registered.getNow();
        try {
            watch();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        acceptor.driver.flushSoon();
        connection = admit.apply(this);
    }

    /** Bytes that were read before this took the socket over. */
    void receiveEarlier(ByteBuffer bytes) {
        if (connection != null && bytes.hasRemaining()) {
            acceptor.driver.core().received(connection, bytes, System.nanoTime());
        }
    }

    /** Gives up on a peer that no longer answers. */
    void abandon() {
        breakOff(CloseCause.DEAD);
    }

    final void breakOff(CloseCause cause) {
        endCause = cause;
        endBothWays();
    }

    /** The input has ended above the socket, with the client's mistake if it made one. Not from inside the core's call. */
    final void endInput(@Nullable String mistake) {
        if (connection != null && mistake != null) {
            acceptor.driver.core().refuse(connection, CloseCause.FRAMING_ERROR, mistake, System.nanoTime());
        }
        if (connection != null) {
            sawEnd = true;
            readToEnd(connection, false);
        }
    }

    /** The socket was full, and takes bytes again. */
    void onRoom() {}

    @Override
    public Socket fd() {
        return socket;
    }

    @Override
    public void handle(IoRegistration unused, IoEvent event) {
        Connection client = connection;
        if (client == null) {
            return;
        }
        int ready = ((EpollIoEvent) event).ops().value();
        acceptor.driver.flushSoon();
        try {
            if ((ready & EPOLLOUT.value()) != 0) {
                full = false;
                onRoom();
                watch();
                acceptor.driver.core().writable(client);
            }
            if (sawEnd || (ready & (TROUBLE | EPOLLRDHUP.value())) != 0) {
                readToEnd(client, (ready & TROUBLE) != 0);
            } else if ((ready & EPOLLIN.value()) != 0) {
                acceptor.driver.core().readable(client, this, System.nanoTime());
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            acceptor.driver.log().logBug("closing " + client, e);
            breakOff(CloseCause.LOST);
        }
    }

    /** Reads once, so that a flood takes turns with the others. An end keeps the socket ready, and is reported then. */
    @Override
    public ByteBuffer apply(int maxBytes) {
        Slab input = acceptor.input;
        int count;
        try {
            count = socket.recvAddress(
                    input.address(), 0, Math.min(maxBytes, input.bytes().capacity()));
        } catch (IOException e) {
            endCause = endCause.afterFailure(SocketErrors.isTimeout(e));
            count = -1;
        }
        sawEnd |= count < 0;
        return input.bytes().clear().limit(Math.max(0, count));
    }

    /** Takes the next of a socket's last bytes, at once, so that a departure is not overtaken by what came after it. */
    private void readToEnd(Connection client, boolean broken) {
        if (!sawEnd) {
            acceptor.driver.core().received(client, apply(Integer.MAX_VALUE), System.nanoTime());
        }
        if (sawEnd && broken) {
            endBothWays();
        } else if (sawEnd && !inputEnded) {
            inputEnded = true;
            watch();
            acceptor.driver.core().inputEnded(client, endCause, System.nanoTime());
        }
    }

    @Override
    public boolean isWritable() {
        return outputEnded || !full;
    }

    @Override
    public long write(Output output) {
        if (!outputEnded) {
            try {
                long sent = acceptor.writer.write(socket, output);
                if (sent < acceptor.writer.offered()) {
                    full = true;
                    watch();
                }
                return sent;
            } catch (IOException e) {
                endCause = endCause.afterFailure(SocketErrors.isTimeout(e));
                outputEnded = true;
            }
        }
        return output.size();
    }

    /** Moves a direct buffer past what the socket takes. A broken one takes everything. */
    final void send(ByteBuffer bytes) {
        try {
            // Not by its address, since asking Netty for that allocates on a JVM that has no Unsafe.
            int sent = outputEnded ? bytes.remaining() : socket.send(bytes, bytes.position(), bytes.limit());
            if (bytes.position(bytes.position() + sent).hasRemaining()) {
                full = true;
                watch();
            }
        } catch (IOException e) {
            endCause = endCause.afterFailure(SocketErrors.isTimeout(e));
            outputEnded = true;
            bytes.position(bytes.limit());
        }
    }

    @Override
    public void setReading(boolean reading) {
        this.reading = reading;
        watch();
    }

    @Override
    public void shutdownOutput() {
        try {
            socket.shutdown(false, true);
        } catch (IOException | NotYetConnectedException e) {
            // The peer has gone already, which the next read reports.
        }
        outputEnded = true;
    }

    @Override
    public void close() {
        connection = null;
        outputEnded = true;
        unwatch();
        acceptor.forget(this);
        try {
            socket.close();
        } catch (IOException e) {
            acceptor.driver.log().log(EventLog.Topic.DETAIL, () -> "closing a socket: " + e.getMessage());
        }
    }

    /** The descriptor stays open until the core closes it, which may still have frames from it to handle. */
    private void endBothWays() {
        inputEnded = true;
        outputEnded = true;
        unwatch();
        if (connection != null) {
            acceptor.driver.flushSoon();
            acceptor.driver.core().inputEnded(connection, endCause, System.nanoTime());
        }
    }

    private void watch() {
        if (registration != null) {
            EpollIoOps ops = reading && !inputEnded ? EPOLLERR.with(EPOLLIN).with(EPOLLRDHUP) : EPOLLERR;
            registration.submit(full ? ops.with(EPOLLOUT) : ops);
        }
    }

    private void unwatch() {
        if (registration != null) {
            registration.cancel();
            registration = null;
        }
    }
}
