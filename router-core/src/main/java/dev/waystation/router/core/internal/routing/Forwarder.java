package dev.waystation.router.core.internal.routing;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.FlowControl;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.memory.PageChain;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.memory.SharedBody;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import org.jspecify.annotations.Nullable;

/**
 * Turns a SEND_TO or SEND_BROADCAST into GAME_DATA in place, and queues it for its recipients. It never reads the body.
 *
 * <p>Small broadcasts wait in a burst. To keep the order, whoever is about to deliver anything else or to change a session
 * must call {@link #finishBurst} first.
 */
public final class Forwarder {
    /** Looking for a target among this many members is one unit of work. */
    private static final int MEMBERS_PER_WORK = 16;

    private static final int NOBODY = 0;

    private final LoopState agenda;
    private final FlowControl flow;
    private final Counters counters;
    private final PageChain staging;
    private final BroadcastBatch burst = new BroadcastBatch();
    private @Nullable RouterSession burstSession;
    private int burstSkips;

    public Forwarder(LoopState agenda, PagePool pool, FlowControl flow, Counters counters) {
        this.agenda = agenda;
        this.flow = flow;
        this.counters = counters;
        this.staging = new PageChain(pool);
    }

    /** Forwards a frame whose body follows its header, and means the same on every connection. */
    void forward(Player sender, FrameType kind, FrameHeader frame) throws RequestRefusedException {
        int bodySize = frame.bodySize();
        if (bodySize >= SharedBody.MIN_BYTES) {
            staging.append(frame.array(), frame.offset() + FrameHeader.BYTES, bodySize);
            forward(sender, kind, frame, staging.detach(bodySize));
        } else if (kind == FrameType.SEND_TO) {
            finishBurst();
            flow.deliver(targetOf(sender, frame), frame.array(), frame.offset(), frame.frameSize());
            count(1, bodySize);
        } else {
            addToBurst(sender, frame);
        }
    }

    /** Forwards a frame whose body is in pages, and releases the caller's hold on them. */
    void forward(Player sender, FrameType kind, FrameHeader header, SharedBody body) throws RequestRefusedException {
        try {
            finishBurst();
            if (kind == FrameType.SEND_TO) {
                flow.deliver(targetOf(sender, header), header, body);
                count(1, 0);
                return;
            }
            RouterSession session = stamp(sender, header);
            int skipped = skippedBy(sender, header);
            for (Player member : session.members()) {
                if (member.id != skipped) {
                    flow.deliver(member.connection, header.target(member.id), body);
                }
            }
            count(audience(session, skipped), 0);
        } finally {
            body.release();
        }
    }

    void finishBurst() {
        if (burstSession != null) {
            for (Player member : burstSession.members()) {
                if (member.id != burstSkips) {
                    flow.deliver(member.connection, burst.addressedTo(member.id), 0, burst.size());
                }
            }
            burstSession = null;
            burst.clear();
        }
    }

    private void addToBurst(Player sender, FrameHeader frame) throws RequestRefusedException {
        RouterSession session = stamp(sender, frame);
        int skipped = skippedBy(sender, frame);
        if (skipped != burstSkips || !burst.hasRoomFor(frame)) {
            finishBurst();
        }
        burstSession = session;
        burstSkips = skipped;
        burst.add(frame);
        count(audience(session, skipped), frame.bodySize());
    }

    /** Whatever the frame claimed, its session and sender are those of the connection. */
    private static RouterSession stamp(Player sender, FrameHeader frame) throws RequestRefusedException {
        RouterSession session = sender.requireSession();
        frame.kind(FrameType.GAME_DATA).session(session.id).sender(sender.id);
        return session;
    }

    private Connection targetOf(Player sender, FrameHeader frame) throws RequestRefusedException {
        RouterSession session = stamp(sender, frame);
        agenda.work += session.members().length / MEMBERS_PER_WORK;
        return session.requireMember(frame.target()).connection;
    }

    private static int skippedBy(Player sender, FrameHeader frame) {
        return (frame.flags() & FrameHeader.FLAG_INCLUDE_SENDER) == 0 ? sender.id : NOBODY;
    }

    private static int audience(RouterSession session, int skipped) {
        return session.members().length - (skipped == NOBODY ? 0 : 1);
    }

    private void count(int deliveries, int copiedBytes) {
        counters.increment(Counter.MESSAGES);
        counters.add(Counter.DELIVERIES, deliveries);
        agenda.work += deliveries * (1 + copiedBytes / LoopState.BYTES_PER_WORK);
    }
}
