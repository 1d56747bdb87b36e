package dev.waystation.router.core.internal.memory;

import org.jspecify.annotations.Nullable;

/** Makes the {@link Chunk}s of one session. Small ones are packed side by side, and a page is freed with its last one. */
public final class SharedLog {
    private final MemoryAccount account;
    private @Nullable Page tail;
    private int writeAt;

    public SharedLog(MemoryAccount account) {
        this.account = account;
    }

    /** Copies whole frames, or one header whose body follows in the next chunk. */
    public Chunk addFrames(byte[] bytes, int from, int count, int frames) {
        assert count <= Chunk.MAX_ADDRESSED_BYTES && frames > 0;
        return add(bytes, from, count, frames);
    }

    /** Copies bytes that are the same for every recipient. */
    public Chunk addBody(byte[] bytes, int from, int count) {
        return add(bytes, from, count, 0);
    }

    /** Takes the first bytes of a chain, together with their pages. */
    public Chunk adoptBody(PageChain chain, int count) {
        int offset = chain.offsetInPage();
        return newChunk(chain.detach(count, account), offset, count, 0, false);
    }

    void free(Chunk chunk, Page first, int pages) {
        // Only the first page and the last can have other users, so those that are freed are neighbours.
        Page firstFreed = null;
        Page lastFreed = first;
        int freed = 0;
        Page page = first;
        for (int left = pages; left > 0; page = --left > 0 ? page.following() : page) {
            if (--page.users == 0) {
                firstFreed = firstFreed == null ? page : firstFreed;
                lastFreed = page;
                freed++;
            }
        }
        if (firstFreed != null) {
            tail = lastFreed.equals(tail) ? null : tail;
            account.give(firstFreed, lastFreed, freed);
        }
        account.charge(-Chunk.OBJECT_BYTES);
        account.pool.spareChunks.push(chunk);
    }

    private Chunk add(byte[] bytes, int from, int count, int frames) {
        assert count > 0;
        account.pool.require(count);
        Page page = tail;
        if (page == null || writeAt == Page.BYTES) {
            page = account.take();
            writeAt = 0;
        } else {
            page.users++;
        }
        Chunk chunk = newChunk(page, writeAt, count, frames, true);
        for (int done = 0; done < count; ) {
            if (writeAt == Page.BYTES) {
                page.next = account.take();
                page = page.next;
                writeAt = 0;
            }
            int part = Math.min(count - done, Page.BYTES - writeAt);
            page.write(writeAt, bytes, from + done, part);
            writeAt += part;
            done += part;
        }
        tail = page;
        return chunk;
    }

    private Chunk newChunk(Page first, int offset, int size, int frames, boolean packed) {
        Chunk chunk = account.pool.spareChunks.isEmpty() ? new Chunk() : account.pool.spareChunks.pop();
        chunk.init(this, first, offset, size, frames, packed);
        account.charge(Chunk.OBJECT_BYTES);
        return chunk;
    }
}
