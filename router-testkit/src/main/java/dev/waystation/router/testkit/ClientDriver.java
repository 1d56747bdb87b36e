package dev.waystation.router.testkit;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.Conversation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves one of the client's conversations, in turns, as the thread of a real connection does. */
final class ClientDriver {
    private static final long KEEPALIVE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final Machine machine;
    private final Timeline timeline;
    private final Conversation conversation;
    private final Runnable crash = this::crash;
    private final Timeline.Alarm start;
    private final Timeline.Alarm turn;
    private final Timeline.Alarm deadline;
    private @Nullable TestRouter embedded;
    private @Nullable Socket socket;
    private @Nullable InetSocketAddress dialling;
    private boolean serving;

    ClientDriver(Machine machine, Conversation conversation) {
        this.machine = machine;
        this.timeline = machine.world.timeline;
        this.conversation = conversation;
        this.turn = timeline.alarm(this::takeTurn);
        this.deadline = timeline.alarm(this::takeTurn);
        this.start = timeline.alarm(this::start);
        start.ringBy(timeline.now(), false);
        machine.onCrash.add(crash);
    }

    void wake() {
        if (serving) {
            turn.ringSoon();
        }
    }

    private void start() {
        machine.world.lastEmbedded = null;
        RouterAddress address = conversation.prepare();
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
            conversation.ended(new IOException("the test network has no such machine"));
            return;
        }
        dialling = new InetSocketAddress(target.address(), address.port());
        socket = Socket.connect(machine, target, address.port());
        socket.watch(this::wake, KEEPALIVE_NANOS);
    }

    private void takeTurn() {
        if (socket != null && !conversation.isFinished()) {
            try {
                exchange(socket);
            } catch (IOException e) {
                conversation.ended(e);
            }
        }
        long wait = conversation.checkDeadlines();
        if (conversation.isFinished()) {
            finish();
        } else {
            deadline.cancel();
            deadline.ringBy(timeline.now() + Math.min(wait, Timeline.NEVER), dialling == null);
        }
    }

    private void exchange(Socket socket) throws IOException {
        if (!socket.finishConnect()) {
            return;
        }
        if (dialling != null) {
            conversation.connected(dialling);
            dialling = null;
        }
        write(socket);
        if (conversation.wantsInput() && socket.isReadable()) {
            read(socket);
        }
    }

    private void write(Socket socket) {
        ByteBuffer buffer = machine.world.scratch;
        while (socket.room() > 0) {
            conversation.takeOutput(buffer.clear().limit(Math.min(buffer.capacity(), socket.room())));
            byte[] taken = new byte[buffer.position()];
            buffer.get(0, taken);
            socket.write(taken);
            if (buffer.hasRemaining()) {
                break;
            }
        }
        if (conversation.isOutputComplete()) {
            socket.shutdownOutput();
        }
    }

    private void read(Socket socket) throws IOException {
        ByteBuffer buffer = machine.world.scratch.clear();
        int count = socket.read(buffer);
        if (count < 0) {
            conversation.ended(null);
        } else {
            conversation.received(buffer.array(), buffer.arrayOffset(), count);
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
            conversation.release();
        } else {
            embedded.stopThen(conversation::release);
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
