package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.internal.frame.FrameHeader;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The frames for the router, in chunks that are used again so that steady sending allocates nothing. What has been sent
 * stays until it is released, and can be sent again. Places in it are positions in the stream.
 */
final class SendBuffer {
    private static final int CHUNK_BYTES = 32 * 1024;
    private static final int SPARE_CHUNKS = 8;

    private final List<byte[]> chunks = new ArrayList<>();
    private final Deque<byte[]> spares = new ArrayDeque<>();
    private final FrameHeader length = new FrameHeader().wrap(new byte[FrameHeader.LENGTH_BYTES], 0);
    private long firstChunkAt;
    private long sent;
    private long frameEnd;
    private long end;

    long sent() {
        return sent;
    }

    long unsentBytes() {
        return end - sent;
    }

    boolean isBetweenFrames() {
        return sent == frameEnd;
    }

    /** Whether anything can be moved, if no frame may start at or after the limit. */
    boolean canMove(long limit) {
        return sent < frameEnd || sent < Math.min(limit, end);
    }

    void append(byte[] bytes, int count) {
        for (int done = 0; done < count; ) {
            if (end == firstChunkAt + (long) chunks.size() * CHUNK_BYTES) {
                chunks.add(spares.isEmpty() ? new byte[CHUNK_BYTES] : spares.pop());
            }
            int part = Math.min(count - done, CHUNK_BYTES - offsetOf(end));
            System.arraycopy(bytes, done, chunkOf(end), offsetOf(end), part);
            end += part;
            done += part;
        }
    }

    /** Moves what fits of the current frame, and of those that start before the limit. */
    void moveTo(ByteBuffer into, long limit) {
        long fits = sent + into.remaining();
        while (frameEnd < Math.min(fits, Math.min(limit, end))) {
            frameEnd += frameSizeAt(frameEnd);
        }
        for (long until = Math.min(fits, frameEnd); sent < until; ) {
            int part = (int) Math.min(until - sent, CHUNK_BYTES - offsetOf(sent));
            into.put(chunkOf(sent), offsetOf(sent), part);
            sent += part;
        }
    }

    /** Goes back to a position that was sent and not released, provided that whole frames lead from there to here. */
    boolean rewind(long position) {
        long at = position;
        while (frameEnd - at >= FrameHeader.BYTES && FrameHeader.isFrameSize(frameSizeAt(at))) {
            at += frameSizeAt(at);
        }
        if (at != frameEnd) {
            return false;
        }
        sent = position;
        frameEnd = position;
        return true;
    }

    /** The frames that have been started, from a position that has not been released. */
    byte[] startedSince(long position) {
        byte[] bytes = new byte[(int) (frameEnd - position)];
        for (long at = position; at < frameEnd; ) {
            int part = (int) Math.min(frameEnd - at, CHUNK_BYTES - offsetOf(at));
            System.arraycopy(chunkOf(at), offsetOf(at), bytes, (int) (at - position), part);
            at += part;
        }
        return bytes;
    }

    void release(long position) {
        if (position > sent) {
            throw new IllegalStateException("the bytes from " + sent + " to " + position + " have not been sent");
        }
        while (position - firstChunkAt >= CHUNK_BYTES) {
            byte[] chunk = chunks.remove(0);
            firstChunkAt += CHUNK_BYTES;
            if (spares.size() < SPARE_CHUNKS) {
                spares.push(chunk);
            }
        }
    }

    /** Frees everything. Nothing may be appended afterwards. */
    void discard() {
        chunks.clear();
        spares.clear();
        firstChunkAt = end;
        sent = end;
        frameEnd = end;
    }

    private int frameSizeAt(long position) {
        for (int i = 0; i < FrameHeader.LENGTH_BYTES; i++) {
            length.array()[i] = chunkOf(position + i)[offsetOf(position + i)];
        }
        return length.frameSize();
    }

    private byte[] chunkOf(long position) {
        return chunks.get((int) ((position - firstChunkAt) / CHUNK_BYTES));
    }

    private static int offsetOf(long position) {
        return (int) (position & (CHUNK_BYTES - 1));
    }
}
