package dev.waystation.router.core.internal.memory;

import dev.waystation.router.core.internal.port.Slab;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The pages of a router, and how many it may use. The budget is enforced between frames, where closing a client cannot
 * leave one half written, so the pool keeps some pages spare for the frame in hand. The page that was freed last is used
 * first, while it is still in the processor's cache.
 */
public final class PagePool {
    private static final int SLAB_PAGES = 256;

    // Kept for reuse, so that forwarding allocates nothing. Those in use are charged, which bounds these too.
    final Deque<Chunk> spareChunks = new ArrayDeque<>();
    final Deque<Span> spareSpans = new ArrayDeque<>();

    private final Slab.Source source;
    private final long limit;
    private final int slabBytes;
    private @Nullable Page free;
    private long budget;
    private long allocated;
    private long spare;
    private long used;

    public PagePool(Slab.Source source, long limit) {
        this.source = source;
        this.limit = limit;
        this.budget = limit;
        this.slabBytes = (int) Math.min(SLAB_PAGES, limit / Page.BYTES) * Page.BYTES;
    }

    /** The limit, or less while the source has no more to give. */
    public long budget() {
        return budget;
    }

    public long used() {
        return used;
    }

    public boolean isHalfSpent() {
        return used > budget / 2;
    }

    public boolean isOverBudget() {
        return used > budget;
    }

    /** Whether an allocation has failed, so that the budget is what the pool had got by then. */
    public boolean isCurtailed() {
        return budget < limit;
    }

    /** Lets the pool ask its source again. A failure is slow, so this should be rare. */
    public void restoreBudget() {
        budget = limit;
    }

    /** Gets the next slab before it is needed, so that a failure comes between frames and only lowers the budget. */
    public void keepSpare() {
        if (spare < slabBytes / 2 && !isCurtailed()) {
            try {
                addSlab();
            } catch (OutOfMemoryError e) {
                assert isCurtailed();
            }
        }
    }

    public boolean hasSparePage() {
        return spare > 0;
    }

    /** Called before a change that takes pages, so that a failure leaves everything as it was. */
    void require(long bytes) {
        while (spare < bytes) {
            addSlab();
        }
    }

    Page take() {
        require(Page.BYTES);
        Page page = Objects.requireNonNull(free);
        free = page.next;
        page.next = null;
        page.users = 1;
        spare -= Page.BYTES;
        return page;
    }

    /** Takes back a chain of {@code count} pages in their order, so that neighbours tend to stay neighbours. */
    void give(Page first, Page last, int count) {
        last.next = free;
        free = first;
        spare += (long) count << Page.SHIFT;
    }

    void charge(long bytes) {
        used += bytes;
        assert used >= 0 : "more memory was returned than taken";
    }

    private void addSlab() {
        Slab slab;
        try {
            slab = source.allocate(slabBytes);
        } catch (OutOfMemoryError e) {
            budget = Math.max(0, Math.min(limit - 1, allocated - slabBytes / 2));
            throw e;
        }
        Page first = new Page(slab, 0);
        Page last = first;
        for (int at = Page.BYTES; at < slabBytes; at += Page.BYTES) {
            last.next = new Page(slab, at);
            last = last.next;
        }
        give(first, last, slabBytes / Page.BYTES);
        allocated += slabBytes;
    }
}
