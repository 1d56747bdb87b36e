package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.router.core.Counter;
import org.jspecify.annotations.Nullable;

/** Turns a SEND_TO or SEND_BROADCAST into GAME_DATA in place, and queues it for its recipients. It never reads the body. */
final class Forwarder {
    /** Looking for a target among this many members is one unit of work. */
    private static final int MEMBERS_PER_WORK = 16;

    private final Agenda agenda;
    private final FlowControl flow;
    private final Counters counters;
    private final PageChain staging;

    Forwarder(Agenda agenda, PagePool pool, FlowControl flow, Counters counters) {
        this.agenda = agenda;
        this.flow = flow;
        this.counters = counters;
        this.staging = new PageChain(pool);
    }

    /** Forwards a frame whose body follows its header, and means the same on every connection. */
    void forward(Player sender, Kind kind, FrameHeader frame) throws Refusal {
        int bodySize = frame.bodySize();
        if (bodySize < SharedBody.MIN_BYTES) {
            route(sender, kind, frame, null);
        } else {
            staging.append(frame.array(), frame.offset() + FrameHeader.BYTES, bodySize);
            forward(sender, kind, frame, staging.detach(bodySize));
        }
    }

    /** Forwards a frame whose body is in pages, and releases the caller's hold on them. */
    void forward(Player sender, Kind kind, FrameHeader frame, SharedBody body) throws Refusal {
        try {
            route(sender, kind, frame, body);
        } finally {
            body.release();
        }
    }

    private void route(Player sender, Kind kind, FrameHeader frame, @Nullable SharedBody body) throws Refusal {
        Session session = sender.requireSession();
        Player[] members = session.members();
        frame.kind(Kind.GAME_DATA).session(session.id).sender(sender.id);
        int deliveries;
        if (kind == Kind.SEND_TO) {
            agenda.work += members.length / MEMBERS_PER_WORK;
            flow.deliver(session.requireMember(frame.target()).connection, frame, body);
            deliveries = 1;
        } else {
            boolean includeSender = (frame.flags() & FrameHeader.FLAG_INCLUDE_SENDER) != 0;
            for (Player member : members) {
                if (includeSender || member.id != sender.id) {
                    flow.deliver(member.connection, frame.target(member.id), body);
                }
            }
            deliveries = includeSender ? members.length : members.length - 1;
        }
        counters.increment(Counter.MESSAGES);
        counters.add(Counter.DELIVERIES, deliveries);
        agenda.work += deliveries * (1 + (body == null ? frame.bodySize() / Agenda.BYTES_PER_WORK : 0));
    }
}
