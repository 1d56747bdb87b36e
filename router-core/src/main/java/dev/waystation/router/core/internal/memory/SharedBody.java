package dev.waystation.router.core.internal.memory;

/** The body of a large message, held once for all its recipients. Its maker is its first holder. */
public final class SharedBody {
    /** From this size up, sharing a body is cheaper than copying it for each recipient. */
    public static final int MIN_BYTES = 16 * 1024;

    private final PagePool pool;
    private final Page first;
    private final int start;
    private final Page last;
    private final int pages;
    private final int size;
    private int holders = 1;

    SharedBody(PagePool pool, Page first, int start, Page last, int pages, int size) {
        this.pool = pool;
        this.first = first;
        this.start = start;
        this.last = last;
        this.pages = pages;
        this.size = size;
    }

    public int size() {
        return size;
    }

    long heldBytes() {
        return (long) pages << Page.SHIFT;
    }

    public void placeAtStart(PageCursor cursor) {
        cursor.place(first, start);
    }

    void retain() {
        holders++;
    }

    public void release() {
        if (--holders == 0) {
            pool.give(first, last, pages);
        }
    }
}
