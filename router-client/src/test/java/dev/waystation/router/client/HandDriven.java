package dev.waystation.router.client;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.Search;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A platform for one link, with no socket or thread: the test is the router. It fails if the client writes a broken frame. */
final class HandDriven implements Platform {
    private static final Set<FrameType> UNCOUNTED =
            EnumSet.of(FrameType.HELLO, FrameType.ACCESS, FrameType.RESUME, FrameType.PULSE);

    long now;

    /** The position up to which the client's frames have arrived. */
    long taken;

    /** How many more bytes the socket takes. */
    int room = Integer.MAX_VALUE;

    private final ByteBuffer output = ByteBuffer.allocate(8192);
    private FrameDecoder decoder = new FrameDecoder(this::onFrame);
    private @Nullable ConnectionHandler call;
    private @Nullable Runnable delayed;
    private long dueAt;
    private boolean connected;

    void send(byte[] bytes) {
        if (call != null && call.wantsInput()) {
            call.received(bytes, 0, bytes.length);
        }
    }

    /** Takes what the client has written without looking at it, and returns how many bytes that was. */
    int discardOutput() {
        call.takeOutput(output.clear());
        return output.position();
    }

    void end(@Nullable IOException problem) {
        if (call != null) {
            call.ended(problem);
        }
    }

    /** Lets the client do all that it can without more time or more input. */
    void serve() throws WireException {
        for (int turns = 0; takeTurn(); turns++) {
            assertTrue(turns < 1000, "the client never comes to rest");
        }
    }

    private boolean takeTurn() throws WireException {
        ConnectionHandler current = call;
        if (current == null) {
            Runnable task = now >= dueAt ? delayed : null;
            if (task != null) {
                delayed = null;
                task.run();
            }
            return task != null;
        }
        if (!connected && current.prepare() != null) {
            connected = true;
            current.connected(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        }
        current.takeOutput(output.clear().limit(Math.min(room, output.capacity())));
        room -= output.position();
        decoder.feed(output.array(), 0, output.position());
        current.isOutputComplete();
        long wait = current.checkDeadlines();
        if (current.isFinished()) {
            call = null;
            current.release();
            return true;
        }
        return wait <= 0 || output.position() > 0;
    }

    private void onFrame(FrameType kind, FrameHeader header, byte[] payload) {
        taken += UNCOUNTED.contains(kind) ? 0 : header.frameSize();
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public Runnable dial(ConnectionHandler handler) {
        call = handler;
        connected = false;
        decoder = new FrameDecoder(this::onFrame);
        return () -> {};
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        delayed = task;
        dueAt = now + nanos;
        return () -> dueAt = now;
    }

    @Override
    public void handOff(Runnable task) {
        task.run();
    }

    @Override
    public boolean await(Object monitor, BooleanSupplier condition, long timeoutNanos) {
        throw new UnsupportedOperationException("nothing could end the wait");
    }

    @Override
    public Runnable search(Search search) {
        throw new UnsupportedOperationException("there is no LAN");
    }
}
