package dev.waystation.protocol.internal.lane;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.wire.LittleEndian;

/** The values for one packet or one frame. They are written after room for a frame's header, so neither needs a copy. */
public final class ValueBatch {
    /** What each value takes besides its bytes. */
    public static final int ENTRY_BYTES = 16;

    public static final int MAX_BYTES = ENTRY_BYTES + LaneValue.MAX_BYTES;

    static final int PEER_AT = 8;
    static final int SLOT_AT = 12;
    static final int SIZE_AT = 14;

    private final byte[] bytes = new byte[FrameHeader.BYTES + MAX_BYTES];
    private final FrameHeader header = new FrameHeader().wrap(bytes, 0);
    private final int capacity;
    private int size;

    /** A batch that also keeps to a router's limit on payloads. */
    public ValueBatch(int maxPayload) {
        capacity = Math.min(MAX_BYTES, maxPayload);
    }

    /** The batch as a LANE_VALUES frame, at the start of the header's array. */
    public FrameHeader toFrame() {
        return header.init(FrameType.LANE_VALUES, size);
    }

    /** Seals the batch into the packet, and returns the packet's size. */
    public int sealInto(byte[] packet, PacketCipher cipher) {
        bytes[FrameHeader.BYTES - 1] = PacketCipher.VALUES;
        return cipher.seal(bytes, FrameHeader.BYTES - 1, 1 + size, packet);
    }

    /** For a peer that does not know the lane, and is sent each value as a message. */
    public ValueReader readWith(ValueReader reader) {
        return reader.wrapChecked(bytes, FrameHeader.BYTES, size);
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean fits(LaneValue value) {
        return size + ENTRY_BYTES + value.size() <= capacity;
    }

    void add(LaneValue value, int peer) {
        int at = FrameHeader.BYTES + size;
        LittleEndian.putU64(bytes, at, value.serial);
        LittleEndian.putU32(bytes, at + PEER_AT, peer);
        LittleEndian.putU16(bytes, at + SLOT_AT, value.slot);
        LittleEndian.putU16(bytes, at + SIZE_AT, value.isForgotten() ? LaneValue.FORGOTTEN : value.size());
        System.arraycopy(value.array(), 0, bytes, at + ENTRY_BYTES, value.size());
        size += ENTRY_BYTES + value.size();
    }

    void clear() {
        size = 0;
    }
}
