package dev.waystation.router.core.internal.memory;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of a backlog that consists of linked chunks. It is a member's cursor in its session's log: one span covers any
 * number of broadcasts in a row. Places in it are positions in the client's stream.
 */
final class Span {
    /** What the object is charged, as for a {@link Chunk}. */
    static final int OBJECT_BYTES = 256;

    Chunk first;
    Chunk last;

    /** Where {@link #first} starts, which is before the span if some of that chunk has been released. */
    long firstStart;

    long start;
    long end;

    @Nullable
    Span next;

    // The chunk that a reader sought last, so that the next need not walk past all that awaits an acknowledgement.
    Chunk sought;
    long soughtStart;

    private Span(Chunk chunk) {
        first = chunk;
        last = chunk;
        sought = chunk;
    }

    static Span of(Chunk chunk, int skipped, long start, PagePool pool) {
        Span span = pool.spareSpans.isEmpty() ? new Span(chunk) : pool.spareSpans.pop();
        span.first = chunk;
        span.last = chunk;
        span.sought = chunk;
        span.firstStart = start - skipped;
        span.soughtStart = span.firstStart;
        span.start = start;
        span.end = span.firstStart + chunk.size();
        span.next = null;
        return span;
    }

    /** Returns false if some other chunk follows this span's last one. */
    boolean tryExtend(Chunk chunk) {
        if (last.next == null) {
            last.next = chunk;
        }
        if (!chunk.equals(last.next)) {
            return false;
        }
        last = chunk;
        end += chunk.size();
        return true;
    }

    /** Makes {@link #sought} the chunk that holds this position. */
    void seek(long position) {
        assert position >= start && position < end;
        if (soughtStart < firstStart || soughtStart > position) {
            sought = first;
            soughtStart = firstStart;
        }
        while (position >= soughtStart + sought.size()) {
            soughtStart += sought.size();
            sought = sought.following();
        }
    }
}
