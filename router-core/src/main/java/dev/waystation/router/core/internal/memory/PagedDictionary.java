package dev.waystation.router.core.internal.memory;

import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The LZ4 history of one stock client: a ring that takes its pages only as the client fills them. */
public final class PagedDictionary implements Lz4Dictionary {
    private static final int MASK = WINDOW_BYTES - 1;
    private static final int CACHE_LINE_BYTES = 64;
    private static final ByteBuffer NO_MEMORY = ByteBuffer.allocate(0);

    private final MemoryAccount account;
    private final @Nullable Page[] pages = new Page[WINDOW_BYTES / Page.BYTES];
    private int end;
    private int size;

    // Where the next byte goes. Finding that through the ring would be two more cache misses for every read.
    private ByteBuffer memory = NO_MEMORY;
    private int position;
    private int room;

    @SuppressWarnings("UnusedVariable") // Loads whose result is not stored would be compiled away.
    private int prefetched;

    public PagedDictionary(MemoryAccount account) {
        this.account = account;
    }

    /**
     * Loads the memory that about this many bytes will go to. A busy router's histories do not fit in any cache, and these
     * loads wait for it together, where the stores of small payloads would wait one after another.
     */
    public void prefetch(int bytes) {
        int sum = 0;
        for (int i = 0, count = Math.min(bytes, room); i < count; i += CACHE_LINE_BYTES) {
            sum += memory.get(position + i);
        }
        prefetched += sum;
    }

    public void append(byte[] payload, int from, int length) {
        for (int done = Math.max(0, length - WINDOW_BYTES); done < length; ) {
            if (room == 0) {
                turnPage();
            }
            int part = Math.min(length - done, room);
            memory.put(position, payload, from + done, part);
            position += part;
            room -= part;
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
            int index = (end - distance + done) & MASK;
            int at = index % Page.BYTES;
            int part = Math.min(count - done, Page.BYTES - at);
            Objects.requireNonNull(pages[index >> Page.SHIFT]).read(at, to, offset + done, part);
            done += part;
        }
    }

    public long heldBytes() {
        return (size + Page.BYTES - 1L) & -Page.BYTES;
    }

    /** Returns the pages. The history must not be used again. */
    public void release() {
        for (Page page : pages) {
            if (page != null) {
                account.give(page, page, 1);
            }
        }
    }

    private void turnPage() {
        Page page = pages[end >> Page.SHIFT];
        if (page == null) {
            page = account.take();
            pages[end >> Page.SHIFT] = page;
        }
        memory = page.memory;
        position = page.base;
        room = Page.BYTES;
    }
}
