package dev.waystation.router.core.internal.memory;

/** The memory that is charged to one holder, such as a session. Every page is taken through an account. */
public final class MemoryAccount {
    final PagePool pool;
    private long held;

    public MemoryAccount(PagePool pool) {
        this.pool = pool;
    }

    public long held() {
        return held;
    }

    /** Counts memory that is on the heap; a negative amount returns it. */
    public void charge(long bytes) {
        held += bytes;
        pool.charge(bytes);
    }

    Page take() {
        Page page = pool.take();
        charge(Page.BYTES);
        return page;
    }

    void give(Page first, Page last, int count) {
        pool.give(first, last, count);
        charge(-((long) count << Page.SHIFT));
    }

    void transfer(long bytes, MemoryAccount to) {
        held -= bytes;
        to.held += bytes;
    }
}
