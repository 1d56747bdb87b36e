package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.frame.FrameHeader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The frames for one client: its own bytes, with spans of shared chunks slotted in between. What has been sent stays until
 * it is {@linkplain #release released}, which makes this the log from which a resumed link is replayed. It knows where the
 * frame on the wire ends, so that a pulse or a farewell can follow it. Places in it are positions in the client's stream,
 * and {@code start <= sent <= frameEnd <= end}.
 */
public final class Backlog {
    /** Is shown what a backlog consists of, in order. */
    public interface Pieces {
        void own(long position, long count);

        /** The chunks of one span, of which the first lacks its first {@code skipped} bytes. */
        void shared(List<Chunk> chunks, int skipped);
    }

    private final BacklogReader reader;
    final PageChain own;

    @Nullable
    Span firstSpan;

    /** The network id that shared frames get as their target. */
    int recipient;

    private MemoryAccount account;
    private @Nullable Span lastSpan;
    private int spans;
    private double frames;
    private long chunkBytes;
    private long start;
    private long sent;
    private long replayUntil = Long.MIN_VALUE;
    private long frameEnd;
    private long end;

    public Backlog(MemoryAccount account, BacklogReader reader) {
        this.account = account;
        this.reader = reader;
        this.own = new PageChain(account);
    }

    public void setRecipient(int networkId) {
        recipient = networkId;
    }

    /** Chunks stay charged to the session that made them. */
    public void chargeTo(MemoryAccount next) {
        account.transfer((long) spans * Span.OBJECT_BYTES, next);
        own.chargeTo(next);
        account = next;
    }

    public long start() {
        return start;
    }

    public long sent() {
        return sent;
    }

    /** How far it has ever been sent, which is past {@link #sent} while it is replayed. */
    public long furthestSent() {
        return Math.max(sent, replayUntil);
    }

    /** Where the frame that is being sent ends; between frames, the same as {@link #sent}. */
    public long frameEnd() {
        return frameEnd;
    }

    public long end() {
        return end;
    }

    public long size() {
        return end - start;
    }

    /** About how many frames it holds. Counting those that are released would mean reading them. */
    public long frameCount() {
        return (long) frames;
    }

    public boolean hasUnsent() {
        return sent != end;
    }

    /** The memory that this keeps from being freed, shared chunks in full. */
    public long heldBytes() {
        return own.heldBytes() + chunkBytes + (long) spans * Span.OBJECT_BYTES;
    }

    /** Numbers the stream anew, so that its end is at this position. */
    public void moveEndTo(long position) {
        assert spans == 0 : "a span would keep its old place";
        long shift = position - end;
        start += shift;
        sent += shift;
        frameEnd += shift;
        end += shift;
    }

    public void add(byte[] frame, int from, int count) {
        own.append(frame, from, count);
        frames++;
        end += count;
    }

    public void add(Chunk chunk) {
        if (lastSpan != null && lastSpan.end == end && lastSpan.tryExtend(chunk)) {
            hold(chunk, lastSpan);
        } else {
            startSpan(chunk, 0);
        }
    }

    /** Adds a chunk without its first bytes, and without linking it to the one before. */
    public void startSpan(Chunk chunk, int skipped) {
        Span span = Span.of(chunk, skipped, end, account.pool);
        if (lastSpan == null) {
            firstSpan = span;
        } else {
            lastSpan.next = span;
        }
        lastSpan = span;
        spans++;
        account.charge(Span.OBJECT_BYTES);
        hold(chunk, span);
    }

    public void describe(Pieces pieces) {
        long position = start;
        for (Span span = firstSpan; span != null; position = span.end, span = span.next) {
            pieces.own(position, span.start - position);
            List<Chunk> chunks = new ArrayList<>(List.of(span.first));
            for (Chunk chunk = span.first; !chunk.equals(span.last); chunks.add(chunk)) {
                chunk = chunk.following();
            }
            pieces.shared(chunks, (int) (span.start - span.firstStart));
        }
        pieces.own(position, end - position);
    }

    /** The start of the first frame at or after {@code position}, or the end, searching from a known start of a frame. */
    public long boundaryAfter(long boundary, long position) {
        return position >= end ? end : position <= boundary ? boundary : walk(boundary, position);
    }

    public void markSent(long count) {
        sent += count;
        frameEnd = boundaryAfter(frameEnd, sent);
        if (sent > frameEnd) {
            throw new IllegalStateException("the backlog does not hold whole frames up to " + sent);
        }
    }

    /**
     * Goes back to send again from a position that was sent and not released. A client names it, so it is believed only
     * if whole frames lead from there to here.
     */
    public boolean rewind(long position) {
        if (position < start || position > sent || walk(position, frameEnd) != frameEnd) {
            return false;
        }
        replayUntil = furthestSent();
        sent = position;
        frameEnd = position;
        return true;
    }

    /** What is sent again after the last {@link #rewind} counts as sent for the first time. */
    public void forgetReplay() {
        replayUntil = Long.MIN_VALUE;
    }

    /** Counts what lies before a position as sent, provided that whole frames lead from there to the end. */
    public boolean restoreSent(long position) {
        if (position < start || position > end || walk(position, end) != end) {
            return false;
        }
        sent = position;
        frameEnd = position;
        return true;
    }

    /** Frees what lies before a position that has been sent. */
    public void release(long position) {
        if (position < start || position > sent) {
            throw new IllegalStateException(position + " is not in what was sent, " + start + " to " + sent);
        }
        long ownBytes = position - start;
        for (Span span; (span = firstSpan) != null && span.start < position; ) {
            ownBytes -= Math.min(position, span.end) - span.start;
            if (span.end <= position) {
                firstSpan = span.next;
                free(span);
            } else {
                releaseChunksBefore(span, position);
            }
        }
        lastSpan = firstSpan == null ? null : lastSpan;
        own.skip(ownBytes);
        frames = position == end ? 0 : frames * (end - position) / (end - start);
        start = position;
    }

    /** Drops every frame of which nothing has been sent. Nothing shared may be added afterwards. */
    public void dropUnstarted() {
        long ownBytes = frameEnd - start;
        Span span = firstSpan;
        lastSpan = null;
        for (; span != null && span.start < frameEnd; span = span.next) {
            if (span.end > frameEnd) {
                truncate(span, frameEnd);
            }
            ownBytes -= span.end - span.start;
            lastSpan = span;
        }
        for (Span next; span != null; span = next) {
            next = span.next;
            free(span);
        }
        if (lastSpan == null) {
            firstSpan = null;
        } else {
            lastSpan.next = null;
        }
        own.truncate(ownBytes);
        end = frameEnd;
    }

    public void clear() {
        sent = end;
        frameEnd = end;
        release(end);
    }

    /** Steps from frame to frame until it reaches or passes {@code until}. Returns -1 where the lengths make no sense. */
    private long walk(long from, long until) {
        reader.seek(this, from);
        long position = from;
        while (position < until) {
            int size = end - position < FrameHeader.BYTES ? 0 : reader.readFrameSize();
            if (size < FrameHeader.BYTES || size > end - position) {
                return -1;
            }
            reader.skip(size - FrameHeader.SIGNATURE_BYTES);
            position += size;
        }
        return position;
    }

    private void hold(Chunk chunk, Span span) {
        chunk.retain();
        frames += chunk.frames;
        chunkBytes += chunk.heldBytes();
        end = span.end;
    }

    private void releaseChunksBefore(Span span, long position) {
        while (span.firstStart + span.first.size() <= position) {
            Chunk chunk = span.first;
            span.firstStart += chunk.size();
            span.first = chunk.following();
            drop(chunk);
        }
        span.start = position;
    }

    private void truncate(Span span, long position) {
        span.seek(position - 1);
        if (!span.sought.equals(span.last)) {
            dropAll(span.sought.following(), span.last);
        }
        span.last = span.sought;
        span.end = position;
    }

    private void free(Span span) {
        dropAll(span.first, span.last);
        spans--;
        account.charge(-Span.OBJECT_BYTES);
        account.pool.spareSpans.push(span);
    }

    private void dropAll(Chunk first, Chunk last) {
        for (Chunk chunk = first; !chunk.equals(last); ) {
            Chunk next = chunk.following();
            drop(chunk);
            chunk = next;
        }
        drop(last);
    }

    private void drop(Chunk chunk) {
        chunkBytes -= chunk.heldBytes();
        chunk.release();
    }
}
