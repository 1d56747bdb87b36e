package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.frame.FrameHeader;
import org.jspecify.annotations.Nullable;

/**
 * The frames for one client: its own bytes, with shared bodies slotted in between. What has been sent stays until it is
 * {@linkplain #release released}, which makes this the log from which a resumed link is replayed. It knows where the frame
 * on the wire ends, so that a pulse or a farewell can follow it. Places in it are positions in the client's stream.
 */
public final class Backlog {
    /** What a share is charged. It is several times its size, to keep the heap at a fraction of the budget. */
    private static final int SHARE_BYTES = 512;

    /** The part of a shared body that has not been released. */
    public static final class Share {
        public final SharedBody body;
        final PageCursor cursor = new PageCursor();
        public long start;
        public long end;

        public @Nullable
        Share next;

        Share(SharedBody body, long start) {
            this.body = body;
            this.start = start;
            this.end = start + body.size();
            body.placeAtStart(cursor);
        }
    }

    private final PagePool pool;
    private final BacklogReader reader;
    final PageChain own;

    public @Nullable
    Share firstShare;

    private @Nullable Share lastShare;
    private long sharedHeld;

    private long start;
    private long sent;
    private long replayUntil = Long.MIN_VALUE;
    private long frameEnd;
    private long end;

    public Backlog(PagePool pool, BacklogReader reader) {
        this.pool = pool;
        this.reader = reader;
        this.own = new PageChain(pool);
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

    public boolean hasUnsent() {
        return sent != end;
    }

    /** The memory that this keeps from being freed, shared bodies in full. */
    public long heldBytes() {
        return own.heldBytes() + sharedHeld;
    }

    /** Numbers the stream anew, so that its end is at this position. It must hold no shared body. */
    public void moveEndTo(long position) {
        long shift = position - end;
        start += shift;
        sent += shift;
        frameEnd += shift;
        end += shift;
    }

    public void add(byte[] frames, int from, int count) {
        own.append(frames, from, count);
        end += count;
    }

    public void add(FrameHeader header, SharedBody body) {
        add(header.array(), header.offset(), FrameHeader.BYTES);
        add(body, 0);
    }

    /** Adds a body without its first bytes. */
    public void add(SharedBody body, int skipped) {
        Share share = new Share(body, end);
        share.cursor.skip(skipped);
        share.end -= skipped;
        end = share.end;
        if (lastShare == null) {
            firstShare = share;
        } else {
            lastShare.next = share;
        }
        lastShare = share;
        body.retain();
        pool.charge(SHARE_BYTES);
        sharedHeld += body.heldBytes() + SHARE_BYTES;
    }

    /** The start of the first frame at or after {@code position}, or the end, searching from a known start of a frame. */
    public long boundaryAfter(long boundary, long position) {
        return position >= end ? end : position <= boundary ? boundary : walk(boundary, position);
    }

    public void markSent(long count) {
        sent += count;
        frameEnd = boundaryAfter(frameEnd, sent);
    }

    /**
     * Goes back to send again from a position that was sent and not released. A client names it, so it is believed only
     * if whole frames lead from there to here.
     */
    public boolean rewind(long position) {
        if (walk(position, frameEnd) != frameEnd) {
            return false;
        }
        replayUntil = furthestSent();
        sent = position;
        frameEnd = position;
        return true;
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
        long ownBytes = position - start;
        for (Share share; (share = firstShare) != null && share.start < position; ) {
            ownBytes -= Math.min(position, share.end) - share.start;
            if (share.end <= position) {
                firstShare = share.next;
                free(share);
            } else {
                share.cursor.skip(position - share.start);
                share.start = position;
            }
        }
        lastShare = firstShare == null ? null : lastShare;
        own.skip(ownBytes);
        start = position;
    }

    /** Drops every frame of which nothing has been sent. */
    public void dropUnstarted() {
        long ownBytes = frameEnd - start;
        Share share = firstShare;
        lastShare = null;
        for (; share != null && share.start < frameEnd; share = share.next) {
            share.end = Math.min(share.end, frameEnd);
            ownBytes -= share.end - share.start;
            lastShare = share;
        }
        for (; share != null; share = share.next) {
            free(share);
        }
        if (lastShare == null) {
            firstShare = null;
        } else {
            lastShare.next = null;
        }
        own.truncate(ownBytes);
        end = frameEnd;
    }

    public void clear() {
        markSent(end - sent);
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

    private void free(Share share) {
        sharedHeld -= share.body.heldBytes() + SHARE_BYTES;
        pool.charge(-SHARE_BYTES);
        share.body.release();
    }
}
