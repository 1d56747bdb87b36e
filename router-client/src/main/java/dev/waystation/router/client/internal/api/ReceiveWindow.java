package dev.waystation.router.client.internal.api;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;

/**
 * Works out the credit that a link can give from what waits for the game, and from how the game polls. Credit is in bytes of the
 * wire, while a game's work and memory go by events too. Guarded by its {@link EventQueue}.
 */
final class ReceiveWindow {
    /** Credit cannot be taken back, so it covers no more than this many frames like the latest. */
    private static final int FRAMES_IN_FLIGHT = 8192;

    // For a game that caps its polls, about a second of them may wait. More would only bury later events.
    private static final int POLLS_WAITING = 64;
    private static final int MIN_EVENTS_WAITING = 4096;

    /** New credit of a quarter of this is worth a pulse, which is well under what a router expects in a second. */
    private static final int STEPPED_BYTES = 128 * 1024;

    private final long limitBytes;
    private final long waitingBytes;
    private final int max;
    private long maxEvents = Long.MAX_VALUE;
    private long events;
    private long bytes;
    private int waiters;
    private int typicalFrameBytes = FrameHeader.BYTES;
    private long earned;

    ReceiveWindow(long limitBytes, long waitingBytes) {
        this.limitBytes = limitBytes;
        this.waitingBytes = waitingBytes;
        this.max = (int) Math.min(limitBytes, LinkState.MAX_WINDOW);
    }

    int max() {
        return max;
    }

    int stepped() {
        return Math.min(max, STEPPED_BYTES);
    }

    int room() {
        long frames = waiters > 0 ? FRAMES_IN_FLIGHT : Math.min(FRAMES_IN_FLIGHT, maxEvents - events);
        long free = limitBytes - Math.max(0, bytesCounted());
        return (int) Math.max(0, Math.min(Math.min(max, free), frames * typicalFrameBytes));
    }

    long earned() {
        return earned;
    }

    boolean isFull() {
        return bytesCounted() >= limitBytes;
    }

    void onPosted(EventQueue.Event<?> event) {
        events++;
        bytes += event.bytes();
        typicalFrameBytes = Math.max(FrameHeader.BYTES, (7 * typicalFrameBytes + event.wireBytes()) / 8);
    }

    /** Returns whether the link now has credit to give. */
    boolean onPolled(EventQueue.Event<?> event) {
        int roomBefore = room();
        long before = earned + roomBefore;
        events--;
        bytes -= event.bytes();
        int room = room();
        // Earlier credit can overfill the queue by seconds of polling, and a router removes a reader that takes nothing
        // for
        // that long. Most of what is polled is therefore given again, and the rest drains the queue. The frames that
        // come for it
        // may cost more than those that went, hence the ceiling.
        if (room == 0 && bytesCounted() - limitBytes < 4L * max) {
            earned += event.wireBytes() * 3L / 4;
        }
        int step = LinkState.creditStep(stepped());
        return (roomBefore == 0 && room > 0) || (earned + room) / step > before / step;
    }

    /** Returns whether that made more room. */
    boolean onPoll(int cap) {
        int before = room();
        maxEvents = Math.max(MIN_EVENTS_WAITING, (long) cap * POLLS_WAITING);
        return room() > before;
    }

    void countWaiters(int change) {
        waiters += change;
    }

    private long bytesCounted() {
        return bytes - (waiters > 0 ? waitingBytes : 0);
    }
}
