package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import dev.waystation.protocol.internal.lz4.RingDictionary;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.protocol.internal.wire.WireException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns a byte stream, split anywhere, into frames with plain payloads. A half-read frame costs at most twice what has
 * arrived of it. The router does not use this class: it keeps half-read frames in its own budgeted memory.
 */
public final class FrameDecoder {
    private static final int RESTING_BYTES = 1024;
    private static final int KEPT_BYTES = 256 * 1024;

    /** Takes each frame. The header is valid only during the call; the payload is the handler's to keep. */
    public interface Handler {
        void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws WireException;
    }

    /** Takes a body that is valid only during the call. One that is shorter than its payload is a sound LZ4 block. */
    public interface DataHandler {
        void onData(FrameHeader header, byte[] bytes, int from, int count) throws WireException;
    }

    private final FrameHeader header = new FrameHeader();
    private final int maxPayload;
    private final Handler handler;
    private @Nullable RingDictionary history = new RingDictionary();
    private byte[] partial = new byte[RESTING_BYTES];
    private int partialSize;
    private @Nullable DataHandler dataHandler;
    private int maxData = Integer.MAX_VALUE;

    public FrameDecoder(Handler handler) {
        this(Protocol.MAX_PAYLOAD_BYTES, handler);
    }

    /** A decoder for which a payload over {@code maxPayload} bytes is a framing error. */
    public FrameDecoder(int maxPayload, Handler handler) {
        this.maxPayload = maxPayload;
        this.handler = handler;
    }

    /** From the next frame on, a linked block is a framing error. */
    public void dropHistory() {
        history = null;
    }

    /**
     * Like {@link #dropHistory}, and from then on GAME_DATA goes to this handler as it came, with nothing allocated for it. A
     * body whose payload is over {@code maxBytes} is not even kept, and the handler is given none of it.
     */
    public void lendData(int maxBytes, DataHandler borrower) {
        dropHistory();
        maxData = maxBytes;
        dataHandler = borrower;
    }

    /** Hands over every frame that these bytes complete. After an exception the decoder must not be used again. */
    public void feed(byte[] bytes, int from, int count) throws WireException {
        int at = from;
        int end = from + count;
        while (at < end) {
            if (partialSize == 0 && holdsWholeFrame(bytes, at, end)) {
                at += emit(bytes, at);
            } else {
                at += collect(bytes, at, end - at);
            }
        }
    }

    private boolean holdsWholeFrame(byte[] bytes, int at, int end) throws FramingException {
        return end - at >= FrameHeader.LENGTH_BYTES && frameSize(bytes, at) <= end - at;
    }

    private int collect(byte[] bytes, int at, int available) throws WireException {
        int goal = partialGoal();
        int count = Math.min(available, goal - partialSize);
        if (partialSize < FrameHeader.BYTES || !isSkipped(header.wrap(partial, 0))) {
            if (partialSize + count > partial.length) {
                partial = Arrays.copyOf(partial, Math.min(goal, 2 * (partialSize + count)));
            }
            System.arraycopy(bytes, at, partial, partialSize, count);
        }
        partialSize += count;
        if (partialSize == partialGoal()) {
            byte[] frame = partial;
            partial = frame.length > KEPT_BYTES ? new byte[RESTING_BYTES] : frame;
            partialSize = 0;
            emit(frame, 0);
        }
        return count;
    }

    private int partialGoal() throws FramingException {
        if (partialSize < FrameHeader.LENGTH_BYTES) {
            return FrameHeader.LENGTH_BYTES;
        }
        int frameSize = frameSize(partial, 0);
        return partialSize < FrameHeader.BYTES ? FrameHeader.BYTES : frameSize;
    }

    private boolean isSkipped(FrameHeader frame) throws FramingException {
        return frame.payloadSize() > maxData && frame.checkFields() == FrameType.GAME_DATA;
    }

    private int frameSize(byte[] bytes, int at) throws FramingException {
        return atMost("frame", header.wrap(bytes, at).checkSize(), FrameHeader.maxFrameSize(maxPayload));
    }

    private static int atMost(String what, int size, int limit) throws FramingException {
        if (size > limit) {
            throw new FramingException("a " + what + " of " + size + " bytes is over the limit of " + limit);
        }
        return size;
    }

    private int emit(byte[] bytes, int at) throws WireException {
        FrameType kind = header.wrap(bytes, at).checkFields();
        int frameSize = header.frameSize();
        int body = at + FrameHeader.BYTES;
        int size = atMost("payload", header.payloadSize(), maxPayload);
        if (dataHandler != null && isSkipped(header)) {
            dataHandler.onData(header, bytes, at, 0);
            return frameSize;
        }
        if (dataHandler != null
                && kind == FrameType.GAME_DATA
                && (!header.isCompressed() || header.bodySize() < size)) {
            if (header.isCompressed()) {
                Lz4Block.check(bytes, body, header.bodySize(), size);
            }
            dataHandler.onData(header, bytes, body, header.bodySize());
            return frameSize;
        }
        byte[] payload = new byte[size];
        if (header.isCompressed()) {
            Lz4Dictionary earlier = history == null ? Lz4Dictionary.NONE : history;
            Lz4Block.decode(bytes, body, header.bodySize(), earlier, payload, 0, payload.length);
        } else {
            System.arraycopy(bytes, body, payload, 0, payload.length);
        }
        if (history != null) {
            history.append(payload);
        }
        handler.onFrame(kind, header, payload);
        return frameSize;
    }
}
