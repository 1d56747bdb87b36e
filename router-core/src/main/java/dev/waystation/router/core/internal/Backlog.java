package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.FrameHeader;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The frames that wait for one client's socket: its own bytes, with shared bodies slotted in between. It knows where the
 * frame on the wire ends, so that a client which is removed can still be told why.
 */
final class Backlog implements Transport.Output {
    /** What a share is charged. It is several times its size, to keep the heap at a fraction of the budget. */
    private static final int SHARE_BYTES = 512;

    /** The unsent part of a shared body, which follows the own byte at {@code position}. */
    private static final class Share {
        final SharedBody body;
        final long position;
        final PageCursor cursor = new PageCursor();
        int remaining;

        Share(SharedBody body, long position) {
            this.body = body;
            this.position = position;
            this.remaining = body.size();
            body.placeAtStart(cursor);
        }
    }

    /** What all backlogs of a router can have in common, since only one is written at a time. */
    static final class Scratch implements Transport.Visitor {
        private final PageCursor own = new PageCursor();
        private final PageCursor shared = new PageCursor();
        private final FrameHeader length = new FrameHeader().wrap(new byte[FrameHeader.LENGTH_BYTES], 0);
        private ByteBuffer copyTarget = ByteBuffer.allocate(0);

        @Override
        public boolean visit(Slab slab, int offset, int size) {
            int at = copyTarget.position();
            int count = Math.min(size, copyTarget.remaining());
            return copyTarget
                    .put(at, slab.bytes(), offset, count)
                    .position(at + count)
                    .hasRemaining();
        }
    }

    private final PagePool pool;
    private final Scratch scratch;
    private final PageChain own;
    private @Nullable Deque<Share> shares;
    private long ownSent;
    private long sharedSize;
    private long sharedHeld;
    private int restOfFrame;

    Backlog(PagePool pool, Scratch scratch) {
        this.pool = pool;
        this.scratch = scratch;
        this.own = new PageChain(pool);
    }

    @Override
    public long size() {
        return own.size() + sharedSize;
    }

    boolean isEmpty() {
        return size() == 0;
    }

    /** The memory that this keeps from being freed, shared bodies in full. */
    long heldBytes() {
        return own.heldBytes() + sharedHeld;
    }

    void add(byte[] frames, int from, int count) {
        own.append(frames, from, count);
    }

    void add(FrameHeader header, SharedBody body) {
        own.append(header.array(), header.offset(), FrameHeader.BYTES);
        if (shares == null) {
            shares = new ArrayDeque<>(2);
        }
        shares.addLast(new Share(body, ownSent + own.size()));
        body.retain();
        pool.charge(SHARE_BYTES);
        sharedSize += body.size();
        sharedHeld += body.heldBytes() + SHARE_BYTES;
    }

    @Override
    public void visit(Transport.Visitor visitor) {
        own.placeAtStart(scratch.own);
        long position = ownSent;
        if (shares != null) {
            for (Share share : shares) {
                scratch.shared.placeAt(share.cursor);
                if (!scratch.own.show(share.position - position, visitor)
                        || !scratch.shared.show(share.remaining, visitor)) {
                    return;
                }
                position = share.position;
            }
        }
        scratch.own.show(ownSent + own.size() - position, visitor);
    }

    @Override
    public void copyTo(ByteBuffer buffer) {
        scratch.copyTarget = buffer;
        visit(scratch);
    }

    /** Removes bytes that have been sent. */
    void remove(long count) {
        if (count == size()) {
            clear();
            return;
        }
        for (long left = count; left > 0; ) {
            if (restOfFrame == 0) {
                own.peek(0, scratch.length.array(), FrameHeader.LENGTH_BYTES);
                restOfFrame = scratch.length.frameSize();
            }
            int part = (int) Math.min(left, restOfFrame);
            removeWithinFrame(part);
            left -= part;
        }
    }

    /** Drops every frame of which nothing has been sent. */
    void dropUnstarted() {
        Share current = shareOfCurrentFrame();
        keepShares(current == null ? 0 : 1);
        own.truncate(restOfFrame - (current == null ? 0 : current.remaining));
    }

    void clear() {
        keepShares(0);
        own.clear();
        restOfFrame = 0;
    }

    private void removeWithinFrame(int count) {
        Share share = shareOfCurrentFrame();
        int ownPart = share == null ? count : (int) Math.min(count, share.position - ownSent);
        own.skip(ownPart);
        ownSent += ownPart;
        restOfFrame -= count;
        if (share != null && shares != null) {
            share.cursor.skip(count - ownPart);
            share.remaining -= count - ownPart;
            sharedSize -= count - ownPart;
            if (share.remaining == 0) {
                release(shares.removeFirst());
            }
        }
    }

    private @Nullable Share shareOfCurrentFrame() {
        Share first = shares == null ? null : shares.peekFirst();
        return first != null && first.position - ownSent < restOfFrame ? first : null;
    }

    private void keepShares(int count) {
        if (shares != null) {
            while (shares.size() > count) {
                release(shares.removeLast());
            }
            shares = count == 0 ? null : shares;
        }
    }

    private void release(Share share) {
        sharedSize -= share.remaining;
        sharedHeld -= share.body.heldBytes() + SHARE_BYTES;
        pool.charge(-SHARE_BYTES);
        share.body.release();
    }
}
