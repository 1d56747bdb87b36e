package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.connection.LoopState;
import java.util.concurrent.TimeUnit;

/**
 * An array for the one frame that is being handled. It grows to at most the largest frame, and shrinks again when large
 * frames stop coming.
 */
final class ScratchBuffer {
    private static final int RESTING_BYTES = 2 * 64 * 1024;
    private static final int MAX_BYTES = FrameHeader.maxFrameSize(Protocol.MAX_PAYLOAD_BYTES);
    private static final long KEEP_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final LoopState loop;
    private final FrameHeader header = new FrameHeader();
    private byte[] bytes = {};
    private long lastLargeUse;

    ScratchBuffer(LoopState loop) {
        this.loop = loop;
    }

    /** A header at the start of an array of at least this size, whose contents are undefined. */
    FrameHeader reserve(int size) {
        if (size > RESTING_BYTES) {
            lastLargeUse = loop.now();
        }
        if (size > bytes.length) {
            resize(0); // So that the old array and the new never both need room.
            resize(Math.min(MAX_BYTES, size + size / 2));
        }
        return header;
    }

    boolean isLarge() {
        return bytes.length > 2 * RESTING_BYTES;
    }

    void trim() {
        if (isLarge() && loop.now() - lastLargeUse >= KEEP_NANOS) {
            resize(0);
        }
    }

    private void resize(int size) {
        bytes = new byte[size];
        header.wrap(bytes, 0);
    }
}
