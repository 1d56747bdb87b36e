package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.wire.FramingException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Takes the pulses out of what one socket delivers, so that they count at once, even while the frames around them wait.
 * It also holds the client to its credit, which is what bounds that wait.
 */
public final class HeartbeatFilter {
    /** Takes each pulse, which is valid only during the call. */
    public interface Handler {
        void onPulse(Connection connection, FrameHeader pulse) throws FramingException;
    }

    private final LinkState state;

    /** The start of a frame that may yet turn out to be a pulse. */
    private final FrameHeader held = new FrameHeader().wrap(new byte[LinkState.PULSE_BYTES], 0);

    private int heldBytes;
    private int passing;
    private long nextFrameAt;

    HeartbeatFilter(LinkState state, long position) {
        this.state = state;
        this.nextFrameAt = position;
    }

    /** The position at which the latest frame ends. */
    public long frameEnd() {
        return nextFrameAt;
    }

    /** How much of that frame has yet to arrive. */
    public int remaining() {
        return passing;
    }

    /** Adds all but the pulses to the connection's input. So are the frames before a bad one. */
    public void sift(ByteBuffer bytes, Connection connection, Handler handler) throws FramingException {
        int end = bytes.limit();
        state.heard();
        while (bytes.hasRemaining()) {
            int plainEnd = endOfPlainRun(bytes, end);
            connection.input.append(bytes.limit(plainEnd));
            if (bytes.limit(end).hasRemaining()) {
                examine(bytes, connection, handler);
            }
        }
    }

    /** Passes over frames whose length alone shows that they are in order and no pulses. */
    private int endOfPlainRun(ByteBuffer bytes, int end) {
        int at = bytes.position();
        while (true) {
            int part = Math.min(passing, end - at);
            passing -= part;
            at += part;
            if (heldBytes > 0 || end - at < FrameHeader.LENGTH_BYTES) {
                return at;
            }
            int length = bytes.getInt(at);
            int size = FrameHeader.LENGTH_BYTES
                    + (bytes.order() == ByteOrder.BIG_ENDIAN ? Integer.reverseBytes(length) : length);
            if (size == LinkState.PULSE_BYTES || !FrameHeader.isFrameSize(size) || !tryBeginFrame(size)) {
                return at;
            }
        }
    }

    private void examine(ByteBuffer bytes, Connection connection, Handler handler) throws FramingException {
        if (!collect(bytes, FrameHeader.LENGTH_BYTES)) {
            return;
        }
        int size = held.checkSize();
        if (size == LinkState.PULSE_BYTES) {
            if (!collect(bytes, size)) {
                return;
            }
            if (held.checkFields() == FrameType.PULSE) {
                heldBytes = 0;
                handler.onPulse(connection, held);
                return;
            }
        }
        if (!tryBeginFrame(size)) {
            throw new FramingException("a frame at position " + nextFrameAt + " was sent without credit");
        }
        connection.input.append(held.array(), 0, heldBytes);
        passing -= heldBytes;
        heldBytes = 0;
    }

    private boolean tryBeginFrame(int size) {
        if (!state.allowedFrameAt(nextFrameAt)) {
            return false;
        }
        nextFrameAt += size;
        passing = size;
        return true;
    }

    private boolean collect(ByteBuffer bytes, int goal) {
        int count = Math.max(0, Math.min(bytes.remaining(), goal - heldBytes));
        bytes.get(held.array(), heldBytes, count);
        heldBytes += count;
        return heldBytes >= goal;
    }
}
