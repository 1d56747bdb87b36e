package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.frame.FrameHeader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are held once, however many backlogs they are in. Its maker is its first holder. Once the last has released
 * it, the object is used again, so nobody may keep it beyond that.
 */
public final class Chunk {
    /** From this size up, a body stays in the pages that it arrived in, and goes from there to the sockets. */
    public static final int LARGE_BODY_BYTES = 16 * 1024;

    public static final int MAX_ADDRESSED_BYTES = FrameHeader.BYTES + LARGE_BODY_BYTES;

    /** What the object is charged. It is four times its size, since the heap is a quarter of the budget. */
    static final int OBJECT_BYTES = 192;

    /** The chunk that first followed this one in a backlog. It counts only inside a {@link Span}. */
    @Nullable
    Chunk next;

    /** How many frames start in it; none in a body. */
    int frames;

    private @Nullable SharedLog log;
    private @Nullable Page first;
    private int offset;
    private int size;
    private int pages;
    private int holders;

    private boolean packed;

    void init(SharedLog log, Page first, int offset, int size, int frames, boolean packed) {
        this.log = log;
        this.first = first;
        this.offset = offset;
        this.size = size;
        this.pages = (offset + size + Page.BYTES - 1) >> Page.SHIFT;
        this.frames = frames;
        this.packed = packed;
        this.holders = 1;
        this.next = null;
    }

    public int size() {
        return size;
    }

    /** Whether it starts with frame headers, which get each recipient's id as they are sent. */
    public boolean isAddressed() {
        return frames > 0;
    }

    public void placeAtStart(PageCursor cursor) {
        cursor.place(first, offset);
    }

    public void release() {
        if (holders <= 0) {
            throw new IllegalStateException("a chunk was released twice");
        }
        if (--holders == 0) {
            Objects.requireNonNull(log).free(this, Objects.requireNonNull(first), pages);
            log = null;
        }
    }

    void retain() {
        assert holders > 0 : "a chunk was used after its release";
        holders++;
    }

    long heldBytes() {
        return OBJECT_BYTES + (packed ? size : (long) pages << Page.SHIFT);
    }

    Chunk following() {
        return Objects.requireNonNull(next);
    }
}
