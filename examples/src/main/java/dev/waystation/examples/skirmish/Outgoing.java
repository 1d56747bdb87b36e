package dev.waystation.examples.skirmish;

import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * Sends in order, and holds back what meets a full send queue until a later step. What it holds is bounded by one
 * turn's messages, plus the snapshots and typed lines that are added until {@link #isCongested}.
 */
final class Outgoing {
    private static final int CONGESTED_AT = 64;

    private final Session<Message> session;
    private final Queue<Supplier<SendResult>> waiting = new ArrayDeque<>();

    Outgoing(Session<Message> session) {
        this.session = session;
    }

    void to(int networkId, Message message) {
        waiting.add(() -> session.send(networkId, message));
    }

    void toOthers(Message message) {
        waiting.add(() -> session.broadcast(message));
    }

    /** The sender acts on its own copy, and so at the same point in the order of events as everyone else. */
    void toAll(Message message) {
        waiting.add(() -> session.broadcastIncludingSelf(message));
    }

    /** Other refusals need no handling here: the departure or the close behind them arrives as an event. */
    void flush() {
        while (!waiting.isEmpty() && waiting.element().get() != SendResult.QUEUE_FULL) {
            waiting.remove();
        }
    }

    boolean isCongested() {
        return waiting.size() >= CONGESTED_AT;
    }
}
