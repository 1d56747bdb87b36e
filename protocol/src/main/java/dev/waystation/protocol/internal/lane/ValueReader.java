package dev.waystation.protocol.internal.lane;

import dev.waystation.protocol.internal.wire.LittleEndian;
import dev.waystation.protocol.internal.wire.PayloadException;

/** A reusable window on the values of a {@link ValueBatch} that has arrived. */
public final class ValueReader {
    private byte[] bytes = {};
    private int at;
    private int next;
    private int end;

    /** Checks the whole batch first, so that a bad one changes nothing. */
    public ValueReader wrap(byte[] batch, int from, int count) throws PayloadException {
        if (count > ValueBatch.MAX_BYTES) {
            throw new PayloadException("a batch of " + count + " bytes is over the limit of " + ValueBatch.MAX_BYTES);
        }
        wrapChecked(batch, from, count);
        while (next < end) {
            if (end - next < ValueBatch.ENTRY_BYTES || !next() || next > end) {
                throw new PayloadException("a value is cut short");
            }
            if (slot() >= LaneValue.SLOTS) {
                throw new PayloadException("slot " + slot() + " is not below " + LaneValue.SLOTS);
            }
        }
        return wrapChecked(batch, from, count);
    }

    ValueReader wrapChecked(byte[] batch, int from, int count) {
        bytes = batch;
        next = from;
        end = from + count;
        return this;
    }

    /** Moves to the next value, and returns false if there is none. */
    public boolean next() {
        if (next >= end) {
            return false;
        }
        at = next;
        next = offset() + size();
        return true;
    }

    /** A higher number is a newer value. */
    public long number() {
        return LittleEndian.u64(bytes, at);
    }

    /** From a client this is the target, and from a router the sender. */
    public int peer() {
        return LittleEndian.u32(bytes, at + ValueBatch.PEER_AT);
    }

    public int slot() {
        return LittleEndian.u16(bytes, at + ValueBatch.SLOT_AT);
    }

    public boolean isForgotten() {
        return LittleEndian.u16(bytes, at + ValueBatch.SIZE_AT) == LaneValue.FORGOTTEN;
    }

    public byte[] array() {
        return bytes;
    }

    public int offset() {
        return at + ValueBatch.ENTRY_BYTES;
    }

    public int size() {
        return isForgotten() ? 0 : LittleEndian.u16(bytes, at + ValueBatch.SIZE_AT);
    }
}
