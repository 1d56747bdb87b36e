package dev.waystation.router.core.internal.memory;

import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.Slab;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one unit in which the router holds bytes for a client. */
public final class Page {
    static final int SHIFT = 12;
    public static final int BYTES = 1 << SHIFT;

    private final Slab slab;
    final ByteBuffer memory;
    final int base;

    /** How many chunks lie in it; 1 for a page that is not shared. */
    int users;

    /** The next page of a chain, or of the pool's free list. */
    @Nullable
    Page next;

    Page(Slab slab, int base) {
        this.slab = slab;
        this.memory = slab.bytes();
        this.base = base;
    }

    /** The next page, of a chain that is known to go on. */
    Page following() {
        return Objects.requireNonNull(next);
    }

    void write(int at, byte[] from, int offset, int count) {
        memory.put(base + at, from, offset, count);
    }

    void write(int at, ByteBuffer from, int offset, int count) {
        memory.put(base + at, from, offset, count);
    }

    void read(int at, byte[] to, int offset, int count) {
        memory.get(base + at, to, offset, count);
    }

    /** Copies the bytes from {@code at} to the end into the same place of another page. */
    void copyRest(int at, Page to) {
        to.write(at, memory, base + at, BYTES - at);
    }

    boolean show(int at, int count, ClientTransport.Visitor visitor) {
        return visitor.visit(slab, base + at, count);
    }
}
