package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.core.Counter;
import java.util.function.Predicate;

/** Sends control messages. */
final class Messenger {
    /** The request id of a message that no request caused. */
    static final int UNASKED = 0;

    /** Building a control message costs about as much as this many deliveries. */
    private static final int ENCODING_WORK = 16;

    private final Agenda agenda;
    private final FlowControl flow;
    private final Counters counters;
    private final EventLog log;

    Messenger(Agenda agenda, FlowControl flow, Counters counters, EventLog log) {
        this.agenda = agenda;
        this.flow = flow;
        this.counters = counters;
        this.log = log;
    }

    void send(Player recipient, int request, RouterMessage message) {
        deliver(recipient.connection, encode(message, recipient.id, request));
    }

    /** For a client that has no network id yet. */
    void send(Connection stranger, int request, RouterMessage message) {
        deliver(stranger, encode(message, 0, request));
    }

    /** Tells some of the members, and encodes the message once at most. */
    void announce(Session session, Predicate<Player> audience, int request, RouterMessage message) {
        FrameHeader frame = null;
        for (Player member : session.members()) {
            if (audience.test(member)) {
                frame = frame == null ? encode(message, 0, request) : frame;
                deliver(member.connection, frame.target(member.id));
                agenda.work++;
            }
        }
    }

    /** A player who is out of a session holds back none of its members, however much it has yet to read. */
    void releaseSendersTo(Player player) {
        player.connection.releaseSenders(agenda);
    }

    void refuse(Connection connection, FrameType kind, int request, Refusal refusal) {
        counters.increment(Counter.REFUSED_REQUESTS);
        log.log(EventLog.Topic.REFUSAL, () -> connection + " was refused " + kind + ": " + refusal.getMessage());
        deliver(connection, encode(refusal.toMessage(), 0, request));
    }

    private void deliver(Connection recipient, FrameHeader frame) {
        flow.deliver(recipient, frame.array(), 0, frame.frameSize());
    }

    private FrameHeader encode(RouterMessage message, int you, int request) {
        FrameHeader frame = message.toFrame(you).request(request);
        agenda.work += ENCODING_WORK * (1 + frame.frameSize() / Agenda.BYTES_PER_WORK);
        return frame;
    }
}
