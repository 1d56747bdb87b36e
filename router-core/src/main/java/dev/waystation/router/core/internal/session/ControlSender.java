package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.FlowControl;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.function.Predicate;

/** Sends control messages. */
public final class ControlSender {
    /** The request id of a message that no request caused. */
    public static final int UNASKED = 0;

    /** Building a control message costs about as much as this many deliveries. */
    private static final int ENCODING_WORK = 16;

    private final LoopState agenda;
    private final FlowControl flow;
    private final Counters counters;
    private final EventLog log;

    public ControlSender(LoopState agenda, FlowControl flow, Counters counters, EventLog log) {
        this.agenda = agenda;
        this.flow = flow;
        this.counters = counters;
        this.log = log;
    }

    public void send(Player recipient, int request, RouterMessage message) {
        deliver(recipient.connection, encode(message, recipient.id, request));
    }

    /** For a client that has no network id yet. */
    public void send(Connection stranger, int request, RouterMessage message) {
        deliver(stranger, encode(message, 0, request));
    }

    /** Tells some of the members, and encodes the message once at most. */
    void announce(RouterSession session, Predicate<Player> audience, int request, RouterMessage message) {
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

    public void refuse(Connection connection, FrameType kind, int request, RequestRefusedException refusal) {
        counters.increment(Counter.REFUSED_REQUESTS);
        log.log(EventLog.Topic.REFUSAL, () -> connection + " was refused " + kind + ": " + refusal.getMessage());
        deliver(connection, encode(refusal.toMessage(), 0, request));
    }

    private void deliver(Connection recipient, FrameHeader frame) {
        flow.deliver(recipient, frame.array(), 0, frame.frameSize());
    }

    private FrameHeader encode(RouterMessage message, int you, int request) {
        FrameHeader frame = message.toFrame(you).request(request);
        agenda.work += ENCODING_WORK * (1 + frame.frameSize() / LoopState.BYTES_PER_WORK);
        return frame;
    }
}
