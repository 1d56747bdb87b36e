package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.Page;
import dev.waystation.router.core.internal.memory.PageCursor;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.Slab;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One write to a client's socket: a pulse, if one is due, and then as much of the backlog as there is credit for. One
 * serves a whole router, since only one socket is written at a time.
 */
final class FrameWriter implements ClientTransport.Output, ClientTransport.Visitor {
    private final LoopState agenda;
    private final PagePool pool;
    private final BacklogReader reader = new BacklogReader();
    private final PageCursor pulseCursor = new PageCursor();
    private final FrameHeader pulse = new FrameHeader().wrap(new byte[LinkState.PULSE_BYTES], 0);
    private ByteBuffer copyTarget = ByteBuffer.allocate(0);

    private @Nullable Connection connection;
    private long pulseBytes;
    private long frameBytes;

    FrameWriter(LoopState agenda, PagePool pool) {
        this.agenda = agenda;
        this.pool = pool;
    }

    /** Whether a socket that takes more would get more now. */
    static boolean hasMore(Connection connection) {
        PlayerLink line = connection.line;
        if (line == null) {
            return connection.hasUnsent();
        }
        return connection.unsentPulseBytes() > 0
                || connection.backlog.sent() < line.clearedUntil
                || line.lifeline.owesPulse(false);
    }

    /** Returns how many bytes the socket took. */
    long write(Connection to) {
        Backlog backlog = to.backlog;
        PlayerLink line = to.line;
        connection = to;
        frameBytes = (line == null ? backlog.end() : prepare(to, line)) - backlog.sent();
        pulseBytes = to.unsentPulseBytes();
        long written = size() == 0 ? 0 : to.transport.write(this);
        connection = null;

        if (pulseBytes > 0) {
            Objects.requireNonNull(to.pulse).skip(Math.min(written, pulseBytes));
        }
        backlog.markSent(Math.max(0, written - pulseBytes));
        if (line == null || !line.keepsSent) {
            backlog.release(backlog.sent());
        }
        if (line != null && backlog.sent() == line.clearedUntil && (backlog.hasUnsent() || isLogCostly(backlog))) {
            line.lifeline.askAfter(backlog.sent());
        }
        return written;
    }

    /** Thousands of clients that each save up an acknowledgement could spend the memory between them. */
    private boolean isLogCostly(Backlog backlog) {
        return backlog.size() > Page.BYTES && pool.isHalfSpent();
    }

    /** Makes the pulse, if it can go now, and returns how far the frames may go. */
    private long prepare(Connection to, PlayerLink line) {
        Backlog backlog = to.backlog;
        // WELCOME lies before position 0. It needs no credit, and no pulse may overtake it.
        long boundary = Math.max(0, backlog.frameEnd());
        line.clearedUntil = backlog.boundaryAfter(Math.max(boundary, line.clearedUntil), line.lifeline.sendLimit());
        if (to.unsentPulseBytes() == 0 && line.lifeline.owesPulse(backlog.sent() < line.clearedUntil)) {
            if (backlog.sent() < boundary) {
                return boundary;
            }
            line.lifeline.writePulse(pulse, agenda.now);
            Objects.requireNonNull(to.pulse).append(pulse.array(), 0, LinkState.PULSE_BYTES);
        }
        return line.clearedUntil;
    }

    @Override
    public long size() {
        return pulseBytes + frameBytes;
    }

    @Override
    public void visit(ClientTransport.Visitor visitor) {
        Connection to = Objects.requireNonNull(connection);
        if (pulseBytes > 0) {
            Objects.requireNonNull(to.pulse).placeAtStart(pulseCursor);
            if (!pulseCursor.show(pulseBytes, visitor)) {
                return;
            }
        }
        reader.seek(to.backlog, to.backlog.sent());
        reader.show(frameBytes, visitor);
    }

    @Override
    public void copyTo(ByteBuffer buffer) {
        copyTarget = buffer;
        visit(this);
    }

    @Override
    public boolean visit(Slab slab, int offset, int size) {
        int at = copyTarget.position();
        int count = Math.min(size, copyTarget.remaining());
        return copyTarget
                .put(at, slab.bytes(), offset, count)
                .position(at + count)
                .hasRemaining();
    }
}
