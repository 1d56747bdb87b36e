package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.limit.RateUsage;
import dev.waystation.router.core.internal.memory.MemoryAccount;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.memory.SharedLog;
import org.jspecify.annotations.Nullable;

/**
 * The links of one session, as the data path sees them: they share an account, a log and a rate, and are read one after
 * another. Those that are in no session form one more group.
 */
public final class LinkGroup {
    public final MemoryAccount memory;
    public final SharedLog log;
    public final RateUsage usage;

    int size;
    private Runnable onChange = () -> {};

    // The connections whose input waits for the flush, linked through themselves.
    private @Nullable Connection firstUnread;
    private @Nullable Connection lastUnread;

    public LinkGroup(PagePool pool, long now) {
        this.memory = new MemoryAccount(pool);
        this.log = new SharedLog(memory);
        this.usage = new RateUsage(now);
    }

    /** A link is about to come or go, or a member's role is about to change. */
    public void noteChange() {
        onChange.run();
    }

    /** Sets what to run at each {@link #noteChange}. It must only take note. */
    public void onChange(Runnable action) {
        onChange = action;
    }

    public int size() {
        return size;
    }

    /** Returns whether it is the only one. */
    boolean addUnread(Connection connection) {
        Connection last = lastUnread;
        lastUnread = connection;
        if (last == null) {
            firstUnread = connection;
        } else {
            last.nextUnread = connection;
        }
        return last == null;
    }

    @Nullable
    Connection takeUnread() {
        Connection first = firstUnread;
        if (first != null) {
            firstUnread = first.nextUnread;
            lastUnread = firstUnread == null ? null : lastUnread;
            first.nextUnread = null;
        }
        return first;
    }
}
