package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.Slab;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Reads a backlog forward from any position. Shared frames are copied to a staging slab on the way, where they get their
 * recipient's id. One reader serves a whole router, since only one backlog is read at a time.
 */
public final class BacklogReader {
    private static final int STAGING_BYTES = 256 * 1024;

    private final PageCursor own = new PageCursor();
    private final PageCursor shared = new PageCursor();
    private final FrameHeader signature = new FrameHeader().wrap(new byte[FrameHeader.SIGNATURE_BYTES], 0);
    private final ClientTransport.Visitor intoSignature = this::collectSignature;
    private final ClientTransport.Visitor intoStaging = this::stage;
    private final Slab staging;
    private final ByteBuffer stagingBytes;
    private int signatureBytes;
    private int staged;
    private int recipient;
    private long position;

    /** The span that the position is in, or else the next one. */
    private @Nullable Span span;

    public BacklogReader(Slab.Source memory) {
        staging = memory.allocate(STAGING_BYTES);
        stagingBytes = staging.bytes().duplicate().clear().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The place lasts until the backlog next changes, and what is shown until the next seek. */
    public void seek(Backlog backlog, long target) {
        assert target >= backlog.start() && target <= backlog.end();
        backlog.own.placeAtStart(own);
        position = backlog.start();
        span = backlog.firstSpan;
        recipient = backlog.recipient;
        staged = 0;
        skip(target - position);
    }

    public void skip(long count) {
        advance(count, null, false);
    }

    /** Shows the next bytes, until the visitor has had enough or the staging slab is full. Then it must seek again. */
    public void show(long count, ClientTransport.Visitor visitor) {
        advance(count, visitor, true);
    }

    /** Shows a few bytes that are not in the backlog, as its first. Returns whether the visitor wants more. */
    public boolean showFirst(byte[] bytes, ClientTransport.Visitor visitor) {
        stagingBytes.put(0, bytes);
        staged = bytes.length;
        return visitor.visit(staging, 0, bytes.length);
    }

    /** Reads the start of a frame and returns its size, or 0 if no frame starts here. */
    int readFrameSize() {
        signatureBytes = 0;
        advance(FrameHeader.SIGNATURE_BYTES, intoSignature, false);
        return signature.hasMagic() ? signature.frameSize() : 0;
    }

    private void advance(long count, ClientTransport.@Nullable Visitor visitor, boolean addressing) {
        long until = position + count;
        while (position < until) {
            Span next = span;
            if (next != null && position >= next.start) {
                long stop = Math.min(until, next.end);
                if (visitor != null && !showShared(next, stop, visitor, addressing)) {
                    return;
                }
                position = stop;
                span = stop == next.end ? next.next : next;
            } else {
                long part = (next == null ? until : Math.min(until, next.start)) - position;
                position += part;
                if (visitor == null) {
                    own.skip(part);
                } else if (!own.show(part, visitor)) {
                    return;
                }
            }
        }
    }

    private boolean showShared(Span in, long stop, ClientTransport.Visitor visitor, boolean addressing) {
        in.seek(position);
        Chunk chunk = in.sought;
        for (int skipped = (int) (position - in.soughtStart); ; skipped = 0, chunk = chunk.following()) {
            int part = (int) Math.min(stop - position, chunk.size() - skipped);
            chunk.placeAtStart(shared);
            if (addressing && chunk.isAddressed()) {
                if (!showAddressed(chunk.size(), skipped, part, visitor)) {
                    return false;
                }
            } else {
                shared.skip(skipped);
                if (!shared.show(part, visitor)) {
                    return false;
                }
            }
            position += part;
            if (position == stop) {
                return true;
            }
        }
    }

    /** The whole chunk is staged, since its headers can be found only from its start. */
    private boolean showAddressed(int size, int skipped, int count, ClientTransport.Visitor visitor) {
        int at = staged;
        if (size > STAGING_BYTES - at) {
            return false;
        }
        shared.show(size, intoStaging);
        FrameHeader.setTargets(stagingBytes, at, size, recipient);
        return visitor.visit(staging, at + skipped, count);
    }

    private boolean stage(Slab slab, int offset, int count) {
        stagingBytes.put(staged, slab.bytes(), offset, count);
        staged += count;
        return true;
    }

    private boolean collectSignature(Slab slab, int offset, int count) {
        slab.bytes().get(offset, signature.array(), signatureBytes, count);
        signatureBytes += count;
        return true;
    }
}
