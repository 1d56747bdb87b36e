package dev.waystation.router.testkit;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of a TCP connection, which never blocks. As with the real thing, its directions end separately, the bytes that
 * the peer has not read are bounded, and closing it with input unread resets the connection.
 */
final class VirtualSocket {
    private final VirtualClock clock;
    private final Machine machine;
    private final Route route;
    private final Pipe out;
    private final VirtualClock.Alarm keepAlive;
    private final Deque<ByteBuffer> arrived = new ArrayDeque<>();
    private @Nullable VirtualSocket peer;
    private Runnable onOpen = () -> {};
    private Runnable onReady = () -> {};
    private long keepAliveNanos = VirtualClock.NEVER;
    private long silentSince;
    private long silentUntil;
    private int unreadByPeer;
    private boolean connected;
    private boolean inputEnded;
    private boolean outputEnded;
    private boolean closed;
    private boolean abandoned;
    private @Nullable IOException failure;

    private VirtualSocket(VirtualClock clock, Machine machine, Route route) {
        this.clock = clock;
        this.machine = machine;
        this.route = route;
        this.out = new Pipe(clock, route, (kind, bytes) -> peer().onSegment(kind, bytes));
        this.keepAlive = clock.alarm(this::giveUp);
        machine.sockets.add(this);
    }

    /** Starts to connect, and returns the caller's end. */
    static VirtualSocket connect(Machine from, Machine to, int port) {
        Route route = Route.between(from, to, from.world.random);
        VirtualSocket client = new VirtualSocket(from.world.clock, from, route);
        VirtualSocket server = new VirtualSocket(from.world.clock, to, route.reversed());
        client.peer = server;
        server.peer = client;
        InetAddress source = from.equals(to) ? InetAddress.getLoopbackAddress() : from.address();
        InetSocketAddress caller = new InetSocketAddress(source, from.nextEphemeralPort());
        server.onOpen = () -> server.answer(to.listenerOn(port), caller);
        client.out.signal(Pipe.Kind.OPEN);
        return client;
    }

    /**
     * Takes charge of this end.
     *
     * @param onReady told of anything that may let a read or a write go further; it must not use the socket at once
     * @param keepAliveNanos how long the route may be silent before this end gives up
     */
    void watch(Runnable onReady, long keepAliveNanos) {
        this.onReady = onReady;
        this.keepAliveNanos = keepAliveNanos;
        followRoute();
    }

    /** Whether the connection has been made. Throws if it cannot be. */
    boolean finishConnect() throws IOException {
        if (!connected && failure != null) {
            throw failure;
        }
        return connected;
    }

    boolean isReadable() {
        return !arrived.isEmpty() || inputEnded || failure != null;
    }

    /** Returns the count, or -1 at the end. A failure is thrown only after the bytes that came before it. */
    int read(ByteBuffer into) throws IOException {
        if (arrived.isEmpty() && !inputEnded && failure != null) {
            throw failure;
        }
        if (arrived.isEmpty()) {
            return inputEnded ? -1 : 0;
        }
        int start = into.position();
        while (into.hasRemaining() && !arrived.isEmpty()) {
            ByteBuffer bytes = arrived.element();
            int count = Math.min(bytes.remaining(), into.remaining());
            into.put(bytes.array(), bytes.arrayOffset() + bytes.position(), count);
            if (!bytes.position(bytes.position() + count).hasRemaining()) {
                arrived.remove();
            }
        }
        peer().onRead(into.position() - start);
        return into.position() - start;
    }

    /** Whether writing has failed or been ended. Reading tells why. */
    boolean isOutputEnded() {
        return outputEnded;
    }

    /** How many bytes may be written now. As in TCP, a sliver counts as none, or a full stream would crumble into them. */
    int room() {
        int free = route.bufferBytes() - unreadByPeer;
        return outputEnded || free < route.bufferBytes() / 4 ? 0 : free;
    }

    /** Sends bytes for which there is {@link #room}, and keeps the array. */
    void write(byte[] bytes) {
        if (bytes.length > room()) {
            throw new IllegalStateException("wrote " + bytes.length + " bytes with room for " + room());
        }
        if (bytes.length > 0) {
            unreadByPeer += bytes.length;
            out.send(ByteBuffer.wrap(bytes));
        }
    }

    void shutdownOutput() {
        if (!outputEnded) {
            outputEnded = true;
            out.signal(Pipe.Kind.END);
        }
    }

    void close() {
        closed = true;
        onReady = () -> {};
        keepAlive.cancel();
        if (!connected || !arrived.isEmpty()) {
            reset();
        }
        arrived.clear();
        shutdownOutput();
        forgetIfDone();
    }

    /** Breaks the connection at both ends at once, and loses what is on its way. */
    void cut() {
        peer().fail(new SocketException("Connection reset"));
        fail(new SocketException("Connection reset"));
    }

    /** Breaks the connection at this end. To the other it is silent for ever. */
    void abandon() {
        if (!connected || !peer().connected) {
            cut();
        } else if (failure == null) {
            abandoned = true;
            fail(new SocketException("Network is unreachable"));
            peer().followRoute();
        }
    }

    boolean isLoopback() {
        return machine.equals(peer().machine);
    }

    /** This machine's line has gone silent or come back, or its buffers have a new size. */
    void onLineChanged() {
        followRoute();
        peer().followRoute();
    }

    private void followRoute() {
        onReady.run();
        out.proceed();
        long now = clock.now();
        if (silentUntil <= now) {
            silentSince = now;
        }
        silentUntil = peer().abandoned ? VirtualClock.NEVER : route.silentUntil();
        keepAlive.cancel();
        if (silentUntil - silentSince > keepAliveNanos && !closed && failure == null) {
            keepAlive.ringBy(silentSince + keepAliveNanos);
        }
    }

    /** The peer learns of it when the route is back, as it would from the answer to its next packet. */
    private void giveUp() {
        fail(new SocketTimeoutException("Connection timed out"));
        out.signal(Pipe.Kind.RESET);
    }

    private void answer(@Nullable TestRouter listener, InetSocketAddress caller) {
        if (listener == null) {
            reset();
            close();
        } else {
            out.signal(Pipe.Kind.OPEN);
            listener.accept(this, caller);
        }
    }

    private void onSegment(Pipe.Kind kind, ByteBuffer bytes) {
        if (failure != null) {
            return;
        }
        switch (kind) {
            case OPEN -> {
                connected = true;
                onOpen.run();
            }
            case DATA -> {
                if (closed) {
                    reset();
                } else {
                    arrived.add(bytes);
                }
            }
            case END -> inputEnded = true;
            case RESET ->
                fail(connected ? new SocketException("Connection reset") : new ConnectException("Connection refused"));
        }
        onReady.run();
    }

    private void onRead(int count) {
        boolean wasFull = room() == 0;
        unreadByPeer -= count;
        if (wasFull) {
            onReady.run();
        }
    }

    /** What has left already still arrives, ahead of the reset. */
    private void reset() {
        if (failure == null) {
            failure = new SocketException("Socket closed");
            outputEnded = true;
            out.dropUnsent();
            out.signal(Pipe.Kind.RESET);
        }
    }

    private void fail(IOException problem) {
        failure = failure == null ? problem : failure;
        outputEnded = true;
        // An end that never heard of the connection has no owner to close it.
        closed |= !connected;
        out.dropAll();
        keepAlive.cancel();
        onReady.run();
        forgetIfDone();
    }

    private void forgetIfDone() {
        if (closed && peer().closed) {
            machine.sockets.remove(this);
            peer().machine.sockets.remove(peer());
        }
    }

    private VirtualSocket peer() {
        return Objects.requireNonNull(peer);
    }
}
