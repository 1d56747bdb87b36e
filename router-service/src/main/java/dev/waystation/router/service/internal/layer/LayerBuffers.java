package dev.waystation.router.service.internal.layer;

import dev.waystation.router.core.internal.port.Slab;
import java.nio.ByteBuffer;

/** The direct buffers that all the layers on one loop share, so that an idle client has none and a busy one finds them in the cache. */
public final class LayerBuffers {
    /** The most that is read, or gathered for a write, at once. */
    public static final int BATCH_BYTES = 256 * 1024;

    /** The longest TLS record, with its header. */
    public static final int RECORD_BYTES = 5 + 16 * 1024 + 2048;

    /** With room for a record left from the last read, or for headers and tags, and for the free record that the JDK insists on. */
    private static final int RESULT_BYTES = BATCH_BYTES + 3 * RECORD_BYTES;

    // Outwards.
    public final ByteBuffer payload;
    public final ByteBuffer framed;
    public final ByteBuffer encrypted;

    // Inwards.
    public final ByteBuffer record;
    public final ByteBuffer decrypted;
    public final ByteBuffer unmasked;

    public LayerBuffers(Slab.Source memory) {
        payload = memory.allocate(BATCH_BYTES).bytes();
        framed = memory.allocate(RESULT_BYTES).bytes();
        encrypted = memory.allocate(RESULT_BYTES).bytes();
        record = memory.allocate(RECORD_BYTES).bytes();
        decrypted = memory.allocate(RESULT_BYTES).bytes();
        unmasked = memory.allocate(RESULT_BYTES).bytes();
    }
}
