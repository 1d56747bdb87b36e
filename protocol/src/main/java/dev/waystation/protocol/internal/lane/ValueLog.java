package dev.waystation.protocol.internal.lane;

import org.jspecify.annotations.Nullable;

/** Values in the order of their last change. Each is held once, and a reader needs only the serial that it has reached. */
public final class ValueLog {
    private @Nullable LaneValue oldest;
    private @Nullable LaneValue newest;

    /** Moves a value that has changed to the end. The serial must be higher than any before. */
    public void append(LaneValue value, long serial, long now) {
        remove(value);
        value.serial = serial;
        value.time = now;
        value.older = newest;
        if (newest == null) {
            oldest = value;
        } else {
            newest.newer = value;
        }
        newest = value;
    }

    /** Does nothing for a value that is not in the log. */
    public void remove(LaneValue value) {
        if (value.older != null) {
            value.older.newer = value.newer;
        } else if (value.equals(oldest)) {
            oldest = value.newer;
        }
        if (value.newer != null) {
            value.newer.older = value.older;
        } else if (value.equals(newest)) {
            newest = value.older;
        }
        value.older = null;
        value.newer = null;
    }

    long lastSerial() {
        return newest == null ? 0 : newest.serial;
    }

    /** Searches from the end, where readers usually are. */
    @Nullable
    LaneValue firstAfter(long serial) {
        if (oldest == null || oldest.serial > serial) {
            return oldest;
        }
        LaneValue first = null;
        for (LaneValue value = newest; value != null && value.serial > serial; value = value.older) {
            first = value;
        }
        return first;
    }
}
