package dev.waystation.router.testkit;

import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.CloseCause;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Joins the router's end of one connection to the core. */
final class RouterSocket implements ClientTransport {
    private final VirtualNetwork world;
    private final RouterProcess process;
    private final RouterCore core;
    private final VirtualSocket socket;
    private final VirtualClock.Alarm turn;
    private final Connection connection;
    private boolean reading = true;
    private boolean inputEnded;
    private boolean blocked;

    RouterSocket(
            VirtualNetwork world,
            RouterProcess process,
            VirtualSocket socket,
            InetSocketAddress caller,
            long keepAliveNanos) {
        this.world = world;
        this.process = process;
        this.core = process.core;
        this.socket = socket;
        this.turn = world.clock.alarm(this::takeTurn);
        socket.watch(turn::ringSoon, keepAliveNanos);
        this.connection = core.accept(this, caller, world.clock.now());
    }

    @Override
    public boolean isWritable() {
        boolean writable = socket.isOutputEnded() || socket.room() > 0;
        blocked |= !writable;
        return writable;
    }

    @Override
    public long write(Output output) {
        if (socket.isOutputEnded()) {
            return output.size();
        }
        ByteBuffer taken = ByteBuffer.allocate((int) Math.min(output.size(), socket.room()));
        output.visit((slab, offset, length) -> {
            int count = Math.min(length, taken.remaining());
            taken.put(taken.position(), slab.bytes(), offset, count);
            return taken.position(taken.position() + count).hasRemaining();
        });
        socket.write(Arrays.copyOf(taken.array(), taken.position()));
        return taken.position();
    }

    @Override
    public void setReading(boolean reading) {
        this.reading = reading;
        if (reading) {
            turn.ringSoon();
        }
    }

    @Override
    public void shutdownOutput() {
        socket.shutdownOutput();
    }

    @Override
    public void close() {
        turn.cancel();
        socket.close();
        process.forget(this);
    }

    private void takeTurn() {
        if (blocked && isWritable()) {
            blocked = false;
            core.writable(connection);
            process.flushSoon();
        }
        if (wantsToRead()) {
            process.flushSoon();
            read();
        }
    }

    private boolean wantsToRead() {
        return reading && !inputEnded && socket.isReadable();
    }

    private void read() {
        ByteBuffer buffer = world.scratch.clear();
        buffer.limit(Math.min(buffer.capacity(), core.readLimit(connection)));
        try {
            if (socket.read(buffer) < 0) {
                endInput(CloseCause.BY_CLIENT);
                return;
            }
        } catch (IOException e) {
            endInput(e instanceof SocketTimeoutException ? CloseCause.DEAD : CloseCause.LOST);
            return;
        }
        if (socket.isReadable()) {
            turn.ringSoon();
        }
        core.received(connection, buffer.flip(), world.clock.now());
    }

    private void endInput(CloseCause cause) {
        inputEnded = true;
        core.inputEnded(connection, cause, world.clock.now());
    }
}
