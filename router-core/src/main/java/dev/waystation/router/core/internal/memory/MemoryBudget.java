package dev.waystation.router.core.internal.memory;

/**
 * Divides the router's memory so that it does not run out. What is <em>free</em> is neither in use nor promised: as
 * credit, to a large frame that is arriving, or as the headroom for what every client may send unasked. A session's
 * <em>share</em> is half of what is free, so one session alone can take a third of the memory, and each further one
 * leaves some for the next.
 */
public final class MemoryBudget {
    /** A reader with no more than this waiting never lags, so every session goes on however short the memory is. */
    public static final int MIN_LAG_BYTES = 16 * 1024;

    /** A client's least credit, the small frame that it may start at the end of that, and its least lag, in pages. */
    private static final long HEADROOM_PER_LINK = 64 * 1024;

    public final PagePool pool;
    public final MemoryAccount inputs;

    /** LZ4 histories, which no reading frees. */
    public final MemoryAccount histories;

    /** Shared maps, which no reading frees either. */
    public final MemoryAccount stores;

    private int creditLinks;
    private long credit;
    private long reserved;
    private long awaited;

    public MemoryBudget(PagePool pool) {
        this.pool = pool;
        this.inputs = new MemoryAccount(pool);
        this.histories = new MemoryAccount(pool);
        this.stores = new MemoryAccount(pool);
    }

    public long free() {
        long headroom = Math.min(pool.budget() / 4, creditLinks * HEADROOM_PER_LINK);
        return pool.budget() - pool.used() - headroom - Math.min(credit, creditPool()) - reserved;
    }

    /** Whether this much more may be taken now. When little is on its way, waiting would free nothing, so it may. */
    public boolean fits(long bytes) {
        return bytes <= free() || isQuiet();
    }

    /** Whether memory should be taken back from those who do not read. */
    public boolean isShort() {
        return !fits(awaited);
    }

    /** Whether a large answer may go to one of the links that are charged to this account. */
    public boolean fits(long bytes, MemoryAccount session) {
        return Math.max(bytes, session.held()) <= free() || isQuiet();
    }

    /** How much memory each of a session's members may keep in use before those who send to it are held back. */
    public long lagLimit(MemoryAccount session, int members) {
        long free = free() - awaited;
        return 2 * session.held() <= free ? Long.MAX_VALUE : free / (2L * members);
    }

    /** How much credit all links together may have beyond their least. */
    public long creditPool() {
        return pool.budget() / 8;
    }

    public long unpromisedCredit() {
        return creditPool() - credit;
    }

    public void countCreditLinks(int change) {
        creditLinks += change;
    }

    public void promiseCredit(long change) {
        credit += change;
    }

    public void reserve(long change) {
        reserved += change;
    }

    /** The size of the large frame that is next in line, for which the sessions make room. */
    public void setAwaited(long bytes) {
        awaited = bytes;
    }

    public boolean isAwaited() {
        return awaited > 0;
    }

    private boolean isQuiet() {
        return pool.used() - histories.held() - stores.held() + reserved <= pool.budget() / 4;
    }
}
