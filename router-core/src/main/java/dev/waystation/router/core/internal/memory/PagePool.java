package dev.waystation.router.core.internal.memory;

import dev.waystation.router.core.internal.port.Slab;
import org.jspecify.annotations.Nullable;

/**
 * The router's memory budget, and the pages that spend it. Taking a page never fails: the budget is enforced between
 * deliveries, where closing a client cannot leave a frame half written. The page that was freed last is used first, while
 * it is still in the processor's cache.
 */
public final class PagePool {
    private static final int SLAB_PAGES = 256;

    private final Slab.Source source;
    private final long budget;
    private final int slabPages;
    private @Nullable Page free;
    private long used;

    public PagePool(Slab.Source source, long budget) {
        this.source = source;
        this.budget = budget;
        this.slabPages = (int) Math.min(SLAB_PAGES, budget / Page.BYTES);
    }

    Page take() {
        Page page = free != null ? free : addSlab();
        free = page.next;
        page.next = null;
        used += Page.BYTES;
        return page;
    }

    /** Takes back a chain of {@code count} pages in their order, so that neighbours tend to stay neighbours. */
    void give(Page first, Page last, int count) {
        last.next = free;
        free = first;
        used -= (long) count << Page.SHIFT;
    }

    /** Counts memory that is not in pages; a negative amount returns it. */
    void charge(long bytes) {
        used += bytes;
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

    private Page addSlab() {
        Slab slab = source.allocate(slabPages * Page.BYTES);
        Page first = new Page(slab, 0);
        Page last = first;
        for (int i = 1; i < slabPages; i++) {
            last.next = new Page(slab, i * Page.BYTES);
            last = last.next;
        }
        return first;
    }
}
