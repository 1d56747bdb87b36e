package dev.waystation.router.core.internal.port;

import java.nio.ByteBuffer;

/**
 * A block of memory that the core is lent, and divides into pages.
 *
 * @param address where it lies in native memory, for a {@link ClientTransport} that writes from there; unused by the core
 */
public record Slab(ByteBuffer bytes, long address) {
    /** Lends memory until the router ends. */
    public interface Source {
        Source HEAP = size -> new Slab(ByteBuffer.allocate(size), 0);

        Slab allocate(int size);
    }
}
