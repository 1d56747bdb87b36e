package dev.waystation.router.core.internal.memory;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue of bytes in linked pages. It holds no page while it is empty. */
public final class PageChain {
    private MemoryAccount account;
    private @Nullable Page head;
    private @Nullable Page tail;
    private int readAt;
    private int writeAt = Page.BYTES;
    private long size;

    public PageChain(MemoryAccount account) {
        this.account = account;
    }

    void chargeTo(MemoryAccount next) {
        account.transfer(heldBytes(), next);
        account = next;
    }

    public long size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public long heldBytes() {
        return (long) pagesFor(size) << Page.SHIFT;
    }

    public void append(byte[] bytes, int from, int count) {
        requireRoom(count);
        for (int done = 0; done < count; ) {
            Page page = writablePage();
            int part = Math.min(count - done, Page.BYTES - writeAt);
            page.write(writeAt, bytes, from + done, part);
            writeAt += part;
            done += part;
        }
        size += count;
    }

    /** Takes all that remains in the buffer. */
    public void append(ByteBuffer bytes) {
        requireRoom(bytes.remaining());
        size += bytes.remaining();
        while (bytes.hasRemaining()) {
            Page page = writablePage();
            int part = Math.min(bytes.remaining(), Page.BYTES - writeAt);
            page.write(writeAt, bytes, bytes.position(), part);
            writeAt += part;
            bytes.position(bytes.position() + part);
        }
    }

    /** Copies {@code count > 0} bytes that start {@code skip} bytes in to the start of an array, and keeps them. */
    public void peek(int skip, byte[] to, int count) {
        Page page = pageOf(skip);
        int at = (readAt + skip) % Page.BYTES;
        for (int done = 0; ; page = page.following(), at = 0) {
            int part = Math.min(count - done, Page.BYTES - at);
            page.read(at, to, done, part);
            done += part;
            if (done == count) {
                return;
            }
        }
    }

    /** A place to read from without removing anything, which lasts until the chain next changes. */
    public void placeAtStart(PageCursor cursor) {
        cursor.place(head, readAt);
    }

    public void skip(long count) {
        if (count == size) {
            clear();
            return;
        }
        int finished = (int) ((readAt + count) >> Page.SHIFT);
        if (finished > 0) {
            Page first = Objects.requireNonNull(head);
            Page last = pageOf(((long) finished << Page.SHIFT) - readAt - 1);
            head = last.next;
            account.give(first, last, finished);
        }
        readAt = (int) ((readAt + count) % Page.BYTES);
        size -= count;
    }

    /** Keeps only the first {@code count} bytes. */
    void truncate(long count) {
        if (count == 0) {
            clear();
            return;
        }
        Page last = pageOf(count - 1);
        if (last.next != null) {
            account.give(last.next, Objects.requireNonNull(tail), pagesFor(size) - pagesFor(count));
        }
        last.next = null;
        tail = last;
        writeAt = (int) ((readAt + count - 1) % Page.BYTES) + 1;
        size = count;
    }

    int offsetInPage() {
        return readAt;
    }

    /**
     * Removes the first {@code count > 0} bytes together with their pages, and returns the first of those. What follows in
     * the last of them is copied.
     */
    Page detach(int count, MemoryAccount taker) {
        Page first = Objects.requireNonNull(head);
        long detached = (long) pagesFor(count) << Page.SHIFT;
        if (count == size) {
            forgetPages();
        } else {
            Page last = pageOf(count - 1);
            int end = (readAt + count) % Page.BYTES;
            head = end == 0 ? last.following() : account.take();
            if (end != 0) {
                head.next = last.next;
                last.copyRest(end, head);
                tail = last.next == null ? head : tail;
            }
            readAt = end;
            size -= count;
        }
        account.transfer(detached, taker);
        return first;
    }

    public void clear() {
        if (head != null && tail != null) {
            account.give(head, tail, pagesFor(size));
        }
        forgetPages();
    }

    private void forgetPages() {
        head = null;
        tail = null;
        readAt = 0;
        writeAt = Page.BYTES;
        size = 0;
    }

    private void requireRoom(int count) {
        account.pool.require(count - (Page.BYTES - writeAt));
    }

    private Page writablePage() {
        return tail != null && writeAt < Page.BYTES ? tail : addPage();
    }

    private Page addPage() {
        Page page = account.take();
        if (tail == null) {
            head = page;
        } else {
            tail.next = page;
        }
        tail = page;
        writeAt = 0;
        return page;
    }

    private Page pageOf(long index) {
        Page page = Objects.requireNonNull(head);
        for (long hops = (readAt + index) >> Page.SHIFT; hops > 0; hops--) {
            page = page.following();
        }
        return page;
    }

    /** How many pages the first {@code count} bytes touch. */
    private int pagesFor(long count) {
        return (int) ((readAt + count + Page.BYTES - 1) >> Page.SHIFT);
    }
}
