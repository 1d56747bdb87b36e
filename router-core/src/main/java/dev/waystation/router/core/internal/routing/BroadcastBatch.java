package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.internal.memory.SharedBody;

/** Small frames that one sender sent back to back, gathered so that each recipient gets them all in one copy. */
final class BroadcastBatch {
    private static final int BYTES = FrameHeader.BYTES + SharedBody.MIN_BYTES;

    private final byte[] bytes = new byte[BYTES];
    private final int[] starts = new int[BYTES / FrameHeader.BYTES];
    private int frames;
    private int size;

    boolean hasRoomFor(FrameHeader frame) {
        return frame.frameSize() <= BYTES - size;
    }

    void add(FrameHeader frame) {
        int frameSize = frame.frameSize();
        System.arraycopy(frame.array(), frame.offset(), bytes, size, frameSize);
        starts[frames++] = size;
        size += frameSize;
    }

    /** The frames, with this network id as the target of each. They fill the first {@link #size} bytes. */
    byte[] addressedTo(int target) {
        for (int i = 0; i < frames; i++) {
            FrameHeader.setTarget(bytes, starts[i], target);
        }
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        frames = 0;
        size = 0;
    }
}
