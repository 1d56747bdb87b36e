package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.History;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The LZ4 history of one stock client: a ring that takes its pages only as the client fills them. */
final class PagedHistory implements History {
    private static final int MASK = WINDOW_BYTES - 1;

    /** Where all histories get their pages, and how much they hold together. */
    static final class Account {
        private final PagePool pool;
        private long heldBytes;

        @SuppressWarnings("UnusedVariable") // Loads whose result is not stored would be compiled away.
        private int prefetched;

        Account(PagePool pool) {
            this.pool = pool;
        }

        long heldBytes() {
            return heldBytes;
        }
    }

    private final Account account;
    private final @Nullable Page[] pages = new Page[WINDOW_BYTES / Page.BYTES];
    private int end;
    private int size;

    PagedHistory(Account account) {
        this.account = account;
    }

    /**
     * Loads the memory that about this many bytes will go to. A busy router's histories do not fit in any cache, and these
     * loads wait for it together, where the stores of small payloads would wait one after another.
     */
    void prefetch(int bytes) {
        Page page = pages[end >> Page.SHIFT];
        if (page != null) {
            int at = end % Page.BYTES;
            account.prefetched += page.touch(at, Math.min(bytes, Page.BYTES - at));
        }
    }

    void append(byte[] payload, int from, int length) {
        for (int done = Math.max(0, length - WINDOW_BYTES); done < length; ) {
            int at = end % Page.BYTES;
            int part = Math.min(length - done, Page.BYTES - at);
            writablePage(end >> Page.SHIFT).write(at, payload, from + done, part);
            end = (end + part) & MASK;
            done += part;
        }
        size = Math.min(size + length, WINDOW_BYTES);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void copy(int distance, byte[] to, int offset, int count) {
        for (int done = 0; done < count; ) {
            int position = (end - distance + done) & MASK;
            int at = position % Page.BYTES;
            int part = Math.min(count - done, Page.BYTES - at);
            Objects.requireNonNull(pages[position >> Page.SHIFT]).read(at, to, offset + done, part);
            done += part;
        }
    }

    long heldBytes() {
        return (size + Page.BYTES - 1L) & -Page.BYTES;
    }

    /** Returns the pages. The history must not be used again. */
    void release() {
        for (Page page : pages) {
            if (page != null) {
                account.pool.give(page, page, 1);
                account.heldBytes -= Page.BYTES;
            }
        }
    }

    private Page writablePage(int index) {
        Page page = pages[index];
        if (page == null) {
            page = account.pool.take();
            account.heldBytes += Page.BYTES;
            pages[index] = page;
        }
        return page;
    }
}
