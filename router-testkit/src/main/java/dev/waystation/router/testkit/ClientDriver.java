package dev.waystation.router.testkit;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves one of the client's connections, in turns, as the thread of a real connection does. */
final class ClientDriver {
    private static final long KEEPALIVE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final Machine machine;
    private final VirtualClock clock;
    private final ConnectionHandler handler;
    private final Runnable crash = this::crash;
    private final VirtualClock.Alarm start;
    private final VirtualClock.Alarm turn;
    private final VirtualClock.Alarm deadline;
    private @Nullable TestRouter embedded;
    private @Nullable VirtualSocket socket;
    private @Nullable InetSocketAddress dialling;
    private boolean serving;

    ClientDriver(Machine machine, ConnectionHandler handler) {
        this.machine = machine;
        this.clock = machine.world.clock;
        this.handler = handler;
        this.turn = clock.alarm(this::takeTurn);
        this.deadline = clock.alarm(this::takeTurn);
        this.start = clock.alarm(this::start);
        start.ringBy(clock.now(), false);
        machine.onCrash.add(crash);
    }

    void wake() {
        if (serving) {
            turn.ringSoon();
        }
    }

    private void start() {
        machine.world.lastEmbedded = null;
        RouterAddress address = handler.prepare();
        embedded = machine.world.lastEmbedded;
        if (address == null) {
            finish();
            return;
        }
        serving = true;
        dial(address);
        wake();
    }

    private void dial(RouterAddress address) {
        Machine target = machine.world.resolve(machine, address.host());
        if (target == null) {
            handler.ended(new IOException("the test network has no such machine"));
            return;
        }
        dialling = new InetSocketAddress(target.address(), address.port());
        socket = VirtualSocket.connect(machine, target, address.port());
        socket.watch(this::wake, KEEPALIVE_NANOS);
    }

    private void takeTurn() {
        if (socket != null && !handler.isFinished()) {
            try {
                exchange(socket);
            } catch (IOException e) {
                handler.ended(e);
            }
        }
        long wait = handler.checkDeadlines();
        if (handler.isFinished()) {
            finish();
        } else {
            deadline.cancel();
            deadline.ringBy(
                    clock.now() + Math.min(wait, VirtualClock.NEVER),
                    dialling == null && !handler.hasUnsettledValues());
        }
    }

    private void exchange(VirtualSocket socket) throws IOException {
        if (!socket.finishConnect()) {
            return;
        }
        if (dialling != null) {
            handler.connected(dialling);
            dialling = null;
        }
        write(socket);
        if (handler.wantsInput() && socket.isReadable()) {
            read(socket);
        }
    }

    private void write(VirtualSocket socket) {
        ByteBuffer buffer = machine.world.scratch;
        while (socket.room() > 0) {
            handler.takeOutput(buffer.clear().limit(Math.min(buffer.capacity(), socket.room())));
            byte[] taken = new byte[buffer.position()];
            buffer.get(0, taken);
            socket.write(taken);
            if (buffer.hasRemaining()) {
                break;
            }
        }
        if (handler.isOutputComplete()) {
            socket.shutdownOutput();
        }
    }

    private void read(VirtualSocket socket) throws IOException {
        ByteBuffer buffer = machine.world.scratch.clear();
        int count = socket.read(buffer);
        if (count < 0) {
            handler.ended(null);
        } else {
            handler.received(buffer.array(), buffer.arrayOffset(), count);
        }
        if (socket.isReadable()) {
            wake();
        }
    }

    /** Releasing blocks until an embedded router has stopped. It is stopped first, or the test would be blocked too. */
    private void finish() {
        machine.onCrash.remove(crash);
        hangUp();
        if (embedded == null) {
            handler.release();
        } else {
            embedded.stopThen(handler::release);
        }
    }

    private void crash() {
        start.cancel();
        hangUp();
        if (embedded != null) {
            embedded.kill();
        }
    }

    private void hangUp() {
        serving = false;
        turn.cancel();
        deadline.cancel();
        if (socket != null) {
            socket.close();
        }
    }
}
