package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.memory.SharedBody;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fills and drains the backlogs. A frame is always queued, and only then is the backlog judged: so a message is either
 * delivered or its recipient is closed with a reason, and never dropped quietly.
 */
public final class FlowControl {
    private final LoopState agenda;
    private final PagePool pool;
    private final Connections connections;
    private final Counters counters;
    private final long bound;
    private final LimitsInForce limits;
    private final FrameWriter outflow;

    public FlowControl(LimitsInForce limits, LoopState agenda, PagePool pool, Connections connections, Counters counters) {
        this.agenda = agenda;
        this.pool = pool;
        this.connections = connections;
        this.counters = counters;
        this.bound = limits.get(Limit.BACKLOG);
        this.limits = limits;
        this.outflow = new FrameWriter(agenda, pool);
    }

    /** Queues whole frames. */
    public void deliver(Connection recipient, byte[] frames, int from, int count) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(frames, from, count);
            afterDelivery(recipient);
        }
    }

    /** Queues a frame whose body is shared. */
    public void deliver(Connection recipient, FrameHeader header, SharedBody body) {
        if (recipient.takesDeliveries()) {
            recipient.backlog.add(header, body);
            afterDelivery(recipient);
        }
    }

    private void afterDelivery(Connection recipient) {
        agenda.writeSoon(recipient);
        if (recipient.backlog.size() > bound) {
            onBacklogFull(recipient);
        }
        enforceBudget();
    }

    /** Writes once, and asks for another pass if the socket would take more. */
    public void write(Connection connection) {
        if (!connection.hasSocket()) {
            return;
        }
        Backlog backlog = connection.backlog;
        long sentBefore = backlog.furthestSent();
        if (connection.transport.isWritable()) {
            counters.add(Counter.BYTES_OUT, outflow.write(connection));
        }
        if (backlog.hasUnsent()) {
            creditDrain(connection, backlog.furthestSent() - sentBefore);
        } else {
            connection.behind = false;
        }
        if (FrameWriter.hasMore(connection) && connection.transport.isWritable()) {
            agenda.writeInNextPass(connection);
        }
        if (backlog.size() <= bound) {
            connection.releaseSenders(agenda);
        }
        connections.proceedWithClosing(connection);
    }

    /** Removes the client if its backlog is full and it reads too slowly. Returns whether it must be watched further. */
    public boolean checkDrain(Connection connection) {
        if (!connection.isServed() || connection.backlog.size() <= bound) {
            return false;
        }
        if (!connection.behind || !agenda.hasPassed(connection.outputStallsAt)) {
            return true;
        }
        connection.backlog.dropUnstarted();
        connections.close(
                connection,
                CloseCause.TOO_SLOW,
                "over %s of messages were waiting, and were read at under %s"
                        .formatted(
                                Limit.BACKLOG.format(bound),
                                Limit.MIN_DRAIN_RATE.format(limits.get(Limit.MIN_DRAIN_RATE))));
        return false;
    }

    public void enforceBudget() {
        if (pool.isOverBudget()) {
            closeLargestHolders();
        }
    }

    private void closeLargestHolders() {
        for (Connection holder; pool.isOverBudget() && (holder = nextToClose()) != null; ) {
            if (holder.takesDeliveries()) {
                String why = holder.hasParkedFrame(agenda) ? "had stopped halfway through a message" : "held the most";
                long held = holder.heldBytes() >> 10;
                holder.backlog.dropUnstarted();
                connections.close(
                        holder,
                        CloseCause.OUT_OF_MEMORY,
                        "its memory is spent, and this connection " + why + " (" + held + " KiB)");
            } else {
                connections.drop(holder);
            }
        }
    }

    /**
     * Half frames that were left standing count as one holder, and lose their largest first. Otherwise many small ones
     * could push out a game's snapshot.
     */
    private @Nullable Connection nextToClose() {
        Predicate<Connection> parked = holder -> holder.hasParkedFrame(agenda);
        long reserve = limits.get(Limit.MEMORY) / limits.get(Limit.CONNECTIONS);
        Connection largest = connections.largestHolder(reserve, holder -> true);
        return largest != null && connections.heldBy(reserve, parked) > largest.heldBytes()
                ? connections.largestHolder(reserve, parked)
                : largest;
    }

    private void onBacklogFull(Connection recipient) {
        if (recipient.state == Connection.State.AWAY) {
            String full = Limit.BACKLOG.format(bound);
            connections.close(recipient, CloseCause.TOO_SLOW, "over " + full + " of messages came while it was away");
        } else if (checkDrain(recipient)) {
            agenda.timed.add(recipient);
            if (agenda.sender != null) {
                recipient.holdBack(agenda.sender);
                counters.increment(Counter.HELD_BACK);
            }
        }
    }

    /**
     * The clock runs from the moment that a reader falls behind, so one that stopped long before its backlog filled is
     * removed without holding anybody back.
     */
    private void creditDrain(Connection connection, long written) {
        connection.outputStallsAt = connection.behind
                ? limits.minimumRate().extend(connection.outputStallsAt, written, agenda.now)
                : limits.minimumRate().start(agenda.now);
        connection.behind = true;
    }
}
