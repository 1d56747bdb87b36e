package dev.waystation.router.testkit;

import dev.waystation.protocol.Protocol;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** A connection to a router with no client on it, for tests that write the bytes themselves. */
public final class RawConnection {
    private static final long KEEPALIVE_NANOS = 60_000_000_000L;

    private final VirtualSocket socket;
    private final Deque<ByteBuffer> queue = new ArrayDeque<>();
    private long queuedBytes;

    public RawConnection(Machine from, TestRouter router) {
        VirtualClock.Alarm flush = from.world.clock.alarm(this::flush);
        socket = VirtualSocket.connect(from, router.machine(), Protocol.DEFAULT_PORT);
        socket.watch(flush::ringSoon, KEEPALIVE_NANOS);
    }

    public void write(byte[] bytes, int count) {
        queue.add(ByteBuffer.wrap(bytes, 0, count));
        queuedBytes += count;
        flush();
    }

    public long queuedBytes() {
        return queuedBytes;
    }

    /** Returns the count, or -1 at the end. */
    public int read(byte[] into) throws IOException {
        return socket.read(ByteBuffer.wrap(into));
    }

    public void close() {
        socket.close();
    }

    private void flush() {
        while (!queue.isEmpty() && socket.room() > 0) {
            ByteBuffer next = queue.element();
            byte[] part = new byte[Math.min(next.remaining(), socket.room())];
            if (!next.get(part).hasRemaining()) {
                queue.remove();
            }
            queuedBytes -= part.length;
            socket.write(part);
        }
    }
}
