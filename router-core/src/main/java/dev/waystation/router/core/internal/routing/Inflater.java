package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.lz4.Lz4Dictionary;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagedDictionary;
import java.util.Objects;

/** Undoes a frame's LZ4 as far as is needed, and keeps its connection's history. What it returns lasts until its next call. */
public final class Inflater {
    private final RateLimiter limiter;

    /** For a frame as it is on the wire. */
    private final ScratchBuffer wire;

    /** For the same frame with its payload decoded. */
    private final ScratchBuffer plain;

    public Inflater(LoopState loop, RateLimiter limiter) {
        this.limiter = limiter;
        this.wire = new ScratchBuffer(loop);
        this.plain = new ScratchBuffer(loop);
    }

    public boolean needsTicks() {
        return wire.isLarge() || plain.isLarge();
    }

    public void trimBuffers() {
        wire.trim();
        plain.trim();
    }

    /** A copy of the large frame at the start of the input. */
    FrameHeader gather(PageChain input, int size) {
        FrameHeader frame = wire.reserve(size);
        input.peek(0, frame.array(), size);
        return frame;
    }

    /** For a large, plain frame at the start of the input, whose body stays in its pages. */
    void rememberInPlace(Connection connection, FrameHeader header) {
        PagedDictionary history = connection.history();
        if (history != null) {
            int kept = Math.min(header.bodySize(), Lz4Dictionary.WINDOW_BYTES);
            byte[] tail = plain.reserve(kept).array();
            connection.input.peek(header.frameSize() - kept, tail, kept);
            history.append(tail, 0, kept);
        }
    }

    /** The frame with a plain body. */
    FrameHeader decode(Connection connection, FrameHeader frame) throws FramingException {
        FrameHeader decoded = frame;
        if (frame.isCompressed()) {
            decoded = plain.reserve(FrameHeader.BYTES + frame.payloadSize());
            inflate(connection, frame, decoded);
        }
        remember(connection, decoded);
        return decoded;
    }

    /**
     * Returns the frame with a body that any recipient can read. That is the body as it came, unless it is a linked block,
     * which means something only on its own connection. A corrupt block fails here, and so costs only its sender.
     */
    FrameHeader makePortable(Connection connection, FrameHeader frame) throws FramingException {
        if (!frame.isCompressed()) {
            remember(connection, frame);
            return frame;
        }
        int size = frame.payloadSize();
        if (connection.history() == null) {
            limiter.chargeInflation(connection.link(), size);
            Lz4Block.check(frame.array(), frame.offset() + FrameHeader.BYTES, frame.bodySize(), size);
            return frame;
        }
        FrameHeader decoded = plain.reserve(FrameHeader.BYTES + size);
        boolean linked = inflate(connection, frame, decoded);
        remember(connection, decoded);
        if (!linked) {
            return frame;
        }
        return size < Lz4Block.WORTH_COMPRESSING_BYTES ? decoded : compress(decoded);
    }

    /** Writes the frame's plain twin, and returns whether its block was linked. */
    private boolean inflate(Connection connection, FrameHeader frame, FrameHeader decoded) throws FramingException {
        int size = frame.payloadSize();
        limiter.chargeInflation(connection.link(), size);
        copyHeader(frame, decoded).plainBody();
        Lz4Dictionary history = Objects.requireNonNullElse(connection.history(), Lz4Dictionary.NONE);
        int block = frame.offset() + FrameHeader.BYTES;
        return Lz4Block.decode(
                frame.array(), block, frame.bodySize(), history, decoded.array(), FrameHeader.BYTES, size);
    }

    private FrameHeader compress(FrameHeader decoded) {
        int size = decoded.payloadSize();
        FrameHeader packed = wire.reserve(FrameHeader.maxFrameSize(size));
        int blockSize = Lz4Block.compress(decoded.array(), FrameHeader.BYTES, size, packed.array(), FrameHeader.BYTES);
        return blockSize < size ? copyHeader(decoded, packed).compressedBody(blockSize) : decoded;
    }

    private static void remember(Connection connection, FrameHeader plainFrame) {
        PagedDictionary history = connection.history();
        if (history != null) {
            history.append(plainFrame.array(), plainFrame.offset() + FrameHeader.BYTES, plainFrame.bodySize());
        }
    }

    private static FrameHeader copyHeader(FrameHeader from, FrameHeader to) {
        System.arraycopy(from.array(), from.offset(), to.array(), to.offset(), FrameHeader.BYTES);
        return to;
    }
}
