package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.memory.MemoryBudget;

/** The memory for the rest of one large frame. It is asked for at the frame's header, and shrinks as the frame arrives. */
public final class FrameReservation {
    /** The position at which the frame ends, which tells it from the next. */
    public final long frameEnd;

    private final MemoryBudget memory;
    private long bytes;
    private boolean granted;
    private boolean askedToResume;

    public FrameReservation(MemoryBudget memory, long frameEnd, long bytes) {
        this.memory = memory;
        this.frameEnd = frameEnd;
        this.bytes = bytes;
    }

    public long bytes() {
        return bytes;
    }

    public boolean isGranted() {
        return granted;
    }

    public void grant() {
        assert !granted;
        granted = true;
        memory.reserve(bytes);
    }

    public void shrinkTo(long remaining) {
        long arrived = Math.max(0, bytes - remaining);
        bytes -= arrived;
        memory.reserve(granted ? -arrived : 0);
    }

    /** Whether its sender has been told to come back on a new socket. */
    public boolean isAskedToResume() {
        return askedToResume;
    }

    public void markAskedToResume() {
        askedToResume = true;
    }

    long reservedBytes() {
        return granted ? bytes : 0;
    }
}
