package dev.waystation.router.core.internal.flow;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.CloseCause;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Closes clients to get memory back. Those who keep the minimum rate are held back long before it runs out, so the ones to
 * close have stopped reading, stopped halfway through a frame, or been away for long. Only when stock senders or sheer
 * numbers have spent it all is anyone else closed, and then in the session that holds most.
 */
public final class MemoryReclaimer {
    private static final long ALLOCATION_RETRY_NANOS = SECONDS.toNanos(10);

    /** With few connections, an even part is far more than a connection needs. */
    private static final long MAX_SPARED_BYTES = 32 * 1024;

    private final LoopState loop;
    private final MemoryBudget memory;
    private final PagePool pool;
    private final Connections connections;
    private final SlowReaders readers;
    private boolean curtailed;
    private long retryAt;

    public MemoryReclaimer(LoopState loop, MemoryBudget memory, Connections connections, SlowReaders readers) {
        this.loop = loop;
        this.memory = memory;
        this.pool = memory.pool;
        this.connections = connections;
        this.readers = readers;
    }

    /** Between frames, and so that afterwards the memory is within its budget. */
    public void enforceBudget() {
        pool.keepSpare();
        for (PlayerLink holder; pool.isOverBudget() && (holder = nextToClose()) != null; ) {
            close(holder);
        }
    }

    public boolean needsTicks() {
        return memory.isShort() || pool.isCurtailed();
    }

    /** For each tick. While others wait for memory, those who have stalled may keep an eighth of it between them. */
    public void relieve() {
        for (PlayerLink holder;
                memory.isShort() && (holder = largestStalled(this::isLongStalled, pool.budget() / 8)) != null; ) {
            close(holder);
        }
        if (curtailed && loop.hasPassed(retryAt)) {
            pool.restoreBudget();
        }
        retryAt = curtailed ? retryAt : loop.now() + ALLOCATION_RETRY_NANOS;
        curtailed = pool.isCurtailed();
    }

    /** Those who have stalled count as one holder. Otherwise many small ones could push out a game's snapshot. */
    private @Nullable PlayerLink nextToClose() {
        Map<LinkGroup, Long> inputs = new HashMap<>();
        for (PlayerLink link : connections.all()) {
            inputs.merge(link.group(), link.heldBytes() - link.backlog.heldBytes(), Long::sum);
        }
        long evenPart = evenPart();
        PlayerLink largest = connections.all().stream()
                .filter(link -> link.heldBytes() > 0)
                .max(Comparator.<PlayerLink, Boolean>comparing(link -> link.heldBytes() > evenPart)
                        .thenComparingLong(link -> link.group().memory.held() + inputs.getOrDefault(link.group(), 0L))
                        .thenComparingLong(PlayerLink::heldBytes))
                .orElse(null);
        PlayerLink stalled = largest == null
                ? null
                : largestStalled(this::isStalled, Math.min(largest.heldBytes(), pool.budget() / 8));
        return stalled == null ? largest : stalled;
    }

    private long evenPart() {
        return pool.budget() / Math.max(1, connections.all().size());
    }

    /**
     * Null unless they hold more than is tolerated together. One that holds no more than its even part is left alone, unless
     * a large frame is waiting, which many such could keep out for good.
     */
    private @Nullable PlayerLink largestStalled(Predicate<PlayerLink> stalled, long tolerated) {
        long spared =
                Math.max(MemoryBudget.MIN_LAG_BYTES, memory.isAwaited() ? 0 : Math.min(evenPart(), MAX_SPARED_BYTES));
        List<PlayerLink> holders = connections.all().stream()
                .filter(link -> link.heldBytes() > spared && stalled.test(link))
                .toList();
        return holders.stream().mapToLong(PlayerLink::heldBytes).sum() > tolerated
                ? Collections.max(holders, Comparator.comparingLong(PlayerLink::heldBytes))
                : null;
    }

    private boolean isStalled(PlayerLink link) {
        return !readers.keepsUp(link) || hasParkedFrame(link);
    }

    private boolean isLongStalled(PlayerLink link) {
        PlayerLink.Away away = link.away();
        return away == null ? isStalled(link) : loop.hasPassed(away.overdueAt());
    }

    private boolean hasParkedFrame(PlayerLink link) {
        Connection connection = link.connection();
        return connection != null && connection.hasParkedFrame(loop);
    }

    private void close(PlayerLink holder) {
        if (!holder.takesDeliveries()) {
            connections.drop(holder);
            return;
        }
        String why = hasParkedFrame(holder)
                ? "had stopped halfway through a message"
                : holder.away() != null ? "was away" : isStalled(holder) ? "had stopped reading" : "held the most";
        String detail = "its memory is spent, and this connection " + why + " (" + (holder.heldBytes() >> 10) + " KiB)";
        holder.backlog.dropUnstarted();
        connections.close(holder, CloseCause.OUT_OF_MEMORY, detail);
    }
}
