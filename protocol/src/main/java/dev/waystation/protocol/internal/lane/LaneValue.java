package dev.waystation.protocol.internal.lane;

import org.jspecify.annotations.Nullable;

/**
 * The newest value in one of a sender's slots. The sender gives each of its keys a slot, and its unreliable messages take
 * turns in the slots after those, so the wire carries no keys and every table is a bounded array.
 */
public final class LaneValue {
    /** The largest value, which just fits a packet. */
    public static final int MAX_BYTES = 1150;

    public static final int KEY_SLOTS = 1024;
    public static final int UNRELIABLE_SLOTS = 512;
    public static final int SLOTS = KEY_SLOTS + UNRELIABLE_SLOTS;

    /** The target of a broadcast. */
    public static final int EVERYONE = 0;

    /** In place of a size: the slot's key has been forgotten. */
    public static final int FORGOTTEN = 0xFFFF;

    private static final byte[] NO_BYTES = {};

    public final int sender;
    public final int slot;

    // Its place in a ValueLog, which alone writes these.
    long serial;
    long time;

    @Nullable
    LaneValue older;

    @Nullable
    LaneValue newer;

    private byte[] bytes = NO_BYTES;
    private int size = FORGOTTEN;
    private int target;
    private long number;

    public LaneValue(int sender, int slot) {
        this.sender = sender;
        this.slot = slot;
    }

    /** Copies the bytes. */
    public void set(long number, int target, byte[] source, int from, int count) {
        if (bytes.length < count) {
            bytes = new byte[count];
        }
        System.arraycopy(source, from, bytes, 0, count);
        this.number = number;
        this.target = target;
        this.size = count;
    }

    public void forget(long number) {
        this.number = number;
        size = FORGOTTEN;
        bytes = NO_BYTES;
    }

    /** False for an unreliable message. */
    public boolean hasKey() {
        return slot < KEY_SLOTS;
    }

    public boolean isForgotten() {
        return size == FORGOTTEN;
    }

    /** As its sender counted it; 0 for a slot that has held nothing. */
    public long number() {
        return number;
    }

    public int target() {
        return target;
    }

    /** The value is at its start. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return isForgotten() ? 0 : size;
    }
}
