package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.Slab;
import org.jspecify.annotations.Nullable;

/** Reads a backlog forward from any position. One serves a whole router, since only one backlog is read at a time. */
public final class BacklogReader {
    private final PageCursor own = new PageCursor();
    private final PageCursor shared = new PageCursor();
    private final FrameHeader signature = new FrameHeader().wrap(new byte[FrameHeader.SIGNATURE_BYTES], 0);
    private final ClientTransport.Visitor intoSignature = this::collectSignature;
    private int signatureBytes;

    private long position;

    /** The shared body that the position is in, or else the next one. */
    private Backlog.@Nullable Share share;

    /** The place lasts until the backlog next changes. */
    public void seek(Backlog backlog, long target) {
        backlog.own.placeAtStart(own);
        position = backlog.start();
        share = backlog.firstShare;
        skip(target - position);
    }

    public void skip(long count) {
        advance(count, null);
    }

    /** Shows the next bytes and moves past them, unless the visitor has had enough. */
    public void show(long count, ClientTransport.Visitor visitor) {
        advance(count, visitor);
    }

    /** Reads the start of a frame and returns its size, or 0 if no frame starts here. */
    int readFrameSize() {
        signatureBytes = 0;
        advance(FrameHeader.SIGNATURE_BYTES, intoSignature);
        return signature.hasMagic() ? signature.frameSize() : 0;
    }

    private void advance(long count, ClientTransport.@Nullable Visitor visitor) {
        long until = position + count;
        while (position < until) {
            Backlog.Share next = share;
            PageCursor cursor = own;
            long runEnd = next == null ? until : next.start;
            if (next != null && position >= next.start) {
                if (position == next.start) {
                    shared.placeAt(next.cursor);
                }
                cursor = shared;
                runEnd = next.end;
                share = until < runEnd ? next : next.next;
            }
            long part = Math.min(until, runEnd) - position;
            position += part;
            if (visitor != null) {
                if (!cursor.show(part, visitor)) {
                    return;
                }
            } else if (cursor == own || share == next) { // The pages of a body that is left behind need no visit.
                cursor.skip(part);
            }
        }
    }

    private boolean collectSignature(Slab slab, int offset, int count) {
        slab.bytes().get(offset, signature.array(), signatureBytes, count);
        signatureBytes += count;
        return true;
    }
}
