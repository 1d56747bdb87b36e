package dev.waystation.router.core.internal.flow;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Backpressure;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.Backlog;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;

/**
 * Decides what becomes of a reader that lags, which it does when its backlog is full, its session is over its share of
 * the memory, or a flood of small messages waits for it. While it keeps the minimum rate, those who send to it are held back. Once it does not, it holds nobody, and
 * is removed if its backlog is full.
 */
public final class SlowReaders {
    /** A client may save up its acknowledgement for this much, so waiting for no more than that is not being behind. */
    private static final int UNACKNOWLEDGED_BYTES = 64 * 1024;

    /** A game takes only so many events a frame, so more than this would bury what comes after them for seconds. */
    private static final int MAX_WAITING_FRAMES = 16_384;

    private final LimitsInForce limits;
    private final LoopState loop;
    private final MemoryBudget memory;
    private final Connections connections;
    private final Counters counters;
    private final long bound;
    private final long minLag;

    public SlowReaders(
            LimitsInForce limits, LoopState loop, MemoryBudget memory, Connections connections, Counters counters) {
        this.limits = limits;
        this.loop = loop;
        this.memory = memory;
        this.connections = connections;
        this.counters = counters;
        this.bound = limits.get(Limit.BACKLOG);
        this.minLag = Math.min(bound, MemoryBudget.MIN_LAG_BYTES);
    }

    /** For each tick. Returns whether the reader must be watched further. */
    public boolean check(PlayerLink reader) {
        if (reader.backlog.size() <= bound && !reader.backpressure.isHolding()) {
            return false;
        }
        boolean holds = lags(reader) && removeIfTooSlow(reader);
        if (!holds) {
            reader.backpressure.releaseSenders(loop);
        }
        return holds;
    }

    /** Whether it reads at the minimum rate, or was holding senders back when its link was cut a moment ago. */
    boolean keepsUp(PlayerLink reader) {
        PlayerLink.Away away = reader.away();
        return away == null
                ? !reader.backpressure.hasStalled(loop)
                : away.wasHolding() && !loop.hasPassed(away.overdueAt());
    }

    void afterDelivery(PlayerLink reader) {
        PlayerLink sender = loop.sender();
        if (reader.backpressure.isOverMaxLag(reader.backlog)) {
            reader.backlog.dropUnstarted();
            String most = Limit.BACKLOG.format(reader.backpressure.maxLag());
            connections.close(reader, CloseCause.TOO_SLOW, "this session lets nobody fall over " + most + " behind");
        } else if (lags(reader) && removeIfTooSlow(reader)) {
            loop.timed.add(reader);
            if (sender != null) {
                reader.backpressure.holdBack(sender, loop.now());
                counters.increment(Counter.HELD_BACK);
            }
        }
    }

    void afterWrite(Connection connection, long written) {
        PlayerLink reader = connection.link();
        Backpressure backpressure = reader.backpressure;
        if (backpressure.isHolding() && !lags(reader)) {
            backpressure.releaseSenders(loop);
        }
        Backlog backlog = reader.backlog;
        Heartbeat heartbeat = reader.heartbeat();
        boolean behind = backlog.hasUnsent() || backlog.size() > UNACKNOWLEDGED_BYTES || backpressure.isHolding();
        if (!behind) {
            backpressure.caughtUp();
        } else if (heartbeat != null && heartbeat.hasSentAllCleared() && cannotAnswer(connection)) {
            backpressure.stopDrainClock();
        } else {
            // A large frame goes out whole on any credit, and its reader may take the time that all of it is worth.
            long ahead = heartbeat == null ? 0 : Math.max(0, backlog.sent() - heartbeat.state.sendLimit());
            backpressure.countDrain(limits.minimumRate(), written, ahead, loop.now());
        }
    }

    /** Its pulses are behind a large frame of its own, which is arriving or waits for memory. */
    private boolean cannotAnswer(Connection connection) {
        return connection.reservation() != null && !connection.hasParkedFrame(loop);
    }

    private boolean lags(PlayerLink reader) {
        long size = reader.backlog.size();
        LinkGroup group = reader.group();
        return size > minLag
                && (size > bound
                        || (reader.backlog.frameCount() > MAX_WAITING_FRAMES && isBuried(reader))
                        || reader.backlog.heldBytes() > memory.lagLimit(group.memory, group.size()));
    }

    /** Frames that are within its credit are on their way, and those for a stock client wait only for its socket. */
    private static boolean isBuried(PlayerLink reader) {
        Heartbeat heartbeat = reader.heartbeat();
        return heartbeat != null && reader.backlog.end() > heartbeat.state.sendLimit();
    }

    /** Returns whether a reader that lags may hold its senders back. */
    private boolean removeIfTooSlow(PlayerLink reader) {
        if (keepsUp(reader)) {
            return reader.takesDeliveries();
        }
        if (reader.backlog.size() > bound && reader.takesDeliveries()) {
            String full = Limit.BACKLOG.format(bound);
            String rate = Limit.MIN_DRAIN_RATE.format(limits.get(Limit.MIN_DRAIN_RATE));
            reader.backlog.dropUnstarted();
            connections.close(
                    reader,
                    CloseCause.TOO_SLOW,
                    reader.away() == null
                            ? "over " + full + " of messages were waiting, and were read at under " + rate
                            : "over " + full + " of messages came while you were away");
        }
        return false;
    }
}
