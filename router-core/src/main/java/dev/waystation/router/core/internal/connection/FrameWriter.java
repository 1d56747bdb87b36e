package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.Page;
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
public final class FrameWriter implements ClientTransport.Output, ClientTransport.Visitor {
    private final LoopState loop;
    private final PagePool pool;
    private final BacklogReader reader;
    private final FrameHeader newPulse = new FrameHeader().wrap(new byte[LinkState.PULSE_BYTES], 0);

    private ByteBuffer copyTarget = ByteBuffer.allocate(0);
    private @Nullable Backlog backlog;
    private byte[] pulse = {};
    private long frameBytes;

    public FrameWriter(LoopState loop, PagePool pool, BacklogReader reader) {
        this.loop = loop;
        this.pool = pool;
        this.reader = reader;
    }

    /** Whether a socket that takes more would get more now. */
    public static boolean hasMore(Connection connection) {
        Heartbeat heartbeat = connection.link().heartbeat();
        if (heartbeat == null) {
            return connection.hasUnsent();
        }
        return connection.unsentPulse.length > 0 || !heartbeat.hasSentAllCleared() || heartbeat.state.owesPulse(false);
    }

    /** Returns how many bytes the socket took. */
    public long write(Connection to) {
        PlayerLink link = to.link();
        Backlog from = link.backlog;
        Heartbeat heartbeat = link.heartbeat();
        boolean unmetered = heartbeat == null || cannotAcknowledge(to);
        backlog = from;
        pulse = to.unsentPulse;
        frameBytes = (heartbeat == null ? from.end() : prepare(heartbeat, from, unmetered)) - from.sent();
        long written = size() == 0 ? 0 : to.transport.write(this);
        backlog = null;

        to.keepUnsentPulse(pulse, written);
        from.markSent(Math.max(0, written - pulse.length));
        if (heartbeat == null || unmetered || !heartbeat.keepsSent) {
            from.release(from.sent());
        }
        if (heartbeat != null && heartbeat.hasSentAllCleared() && needsAcknowledgement(link)) {
            heartbeat.state.askAfter(from.sent());
        }
        return written;
    }

    /**
     * A client whose pulses are stuck behind its own large frame, and which has no seat to resume, is written to like a
     * stock one. Otherwise the memory that its frame waits for might never be freed.
     */
    private static boolean cannotAcknowledge(Connection connection) {
        FrameReservation reservation = connection.reservation();
        return reservation != null && reservation.isAskedToResume() && connection.link().seat == null;
    }

    /** Thousands of clients that each save up an acknowledgement could spend the memory between them. */
    private boolean needsAcknowledgement(PlayerLink link) {
        return link.backlog.hasUnsent()
                || link.backpressure.isHolding()
                || (link.backlog.size() > Page.BYTES && pool.isHalfSpent());
    }

    /** Makes the pulse, if it can go now, and returns how far the frames may go. */
    private long prepare(Heartbeat heartbeat, Backlog from, boolean unmetered) {
        LinkState state = heartbeat.state;
        // WELCOME lies before position 0. It needs no credit, and no pulse may overtake it.
        long boundary = Math.max(0, from.frameEnd());
        long limit = unmetered ? from.end() : state.sendLimit();
        heartbeat.clearedUntil = from.boundaryAfter(Math.max(boundary, heartbeat.clearedUntil), limit);
        if (pulse.length == 0 && state.owesPulse(!heartbeat.hasSentAllCleared())) {
            if (from.sent() < boundary) {
                return boundary;
            }
            state.writePulse(newPulse, loop.clock());
            pulse = newPulse.array();
        }
        return heartbeat.clearedUntil;
    }

    @Override
    public long size() {
        return pulse.length + frameBytes;
    }

    @Override
    public void visit(ClientTransport.Visitor visitor) {
        Backlog from = Objects.requireNonNull(backlog);
        reader.seek(from, from.sent());
        if (pulse.length == 0 || reader.showFirst(pulse, visitor)) {
            reader.show(frameBytes, visitor);
        }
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
