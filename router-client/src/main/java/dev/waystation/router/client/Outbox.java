package dev.waystation.router.client;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** The bytes that wait for the socket, in chunks that are used again so that steady sending allocates nothing. */
final class Outbox {
    private static final int CHUNK_BYTES = 32 * 1024;
    private static final int SPARE_CHUNKS = 8;

    private final Deque<byte[]> chunks = new ArrayDeque<>();
    private final Deque<byte[]> spares = new ArrayDeque<>();
    private int readAt;
    private int writeAt = CHUNK_BYTES;
    private long size;

    long size() {
        return size;
    }

    void append(byte[] bytes, int count) {
        for (int done = 0; done < count; ) {
            if (writeAt == CHUNK_BYTES) {
                chunks.addLast(spares.isEmpty() ? new byte[CHUNK_BYTES] : spares.pop());
                writeAt = 0;
            }
            int part = Math.min(count - done, CHUNK_BYTES - writeAt);
            System.arraycopy(bytes, done, chunks.getLast(), writeAt, part);
            writeAt += part;
            done += part;
        }
        size += count;
    }

    void moveTo(ByteBuffer into) {
        while (size > 0 && into.hasRemaining()) {
            int part = (int) Math.min(size, Math.min(into.remaining(), CHUNK_BYTES - readAt));
            into.put(chunks.getFirst(), readAt, part);
            readAt += part;
            size -= part;
            if (readAt == CHUNK_BYTES) {
                recycle(chunks.removeFirst());
                readAt = 0;
            }
        }
    }

    void clear() {
        chunks.clear();
        spares.clear();
        readAt = 0;
        writeAt = CHUNK_BYTES;
        size = 0;
    }

    private void recycle(byte[] chunk) {
        if (spares.size() < SPARE_CHUNKS) {
            spares.push(chunk);
        }
    }
}
