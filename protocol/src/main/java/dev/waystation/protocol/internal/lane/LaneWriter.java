package dev.waystation.protocol.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Sends one peer what is new in a {@link ValueLog}, over UDP or on the link. A value that went over UDP may be lost, so it is
 * <em>settled</em> once its key has been quiet: it is sent again, on the link.
 */
public final class LaneWriter {
    /** The peer, and the two paths to it. */
    public interface Output {
        boolean isFor(LaneValue value);

        /** What the peer is told of the value: its target, or its sender. */
        int peerOf(LaneValue value);

        /** Whether one more batch may go now. */
        boolean hasRoom(boolean udp);

        void send(ValueBatch batch, boolean udp);
    }

    private static final long QUIET_NANOS = MILLISECONDS.toNanos(200);
    private static final long SETTLE_PERIOD_NANOS = MILLISECONDS.toNanos(40);

    /** An unreliable message that has waited this long is dropped. */
    private static final long STALE_NANOS = MILLISECONDS.toNanos(500);

    /** Any more stay in the log until there is room. */
    private static final int MAX_WAITING = 2048;

    private final ValueLog log;
    private final ValueBatch batch;
    private final Output output;

    /** Values that found no room. One that changes keeps its place here, or keys that change often would starve. */
    private final Set<LaneValue> waiting = new LinkedHashSet<>();

    private long taken;
    private long settled;

    /** Unreliable messages up to this serial have had their one chance. */
    private long offered;

    private long nextSettleAt;
    private boolean onUdp;

    /**
     * Makes a writer that owes the peer every key's last value.
     *
     * @param batch is empty between calls, so writers on one thread can share it
     * @param offered the serial after which unreliable messages are for this peer
     */
    public LaneWriter(ValueLog log, ValueBatch batch, Output output, long offered, long now) {
        this.log = log;
        this.batch = batch;
        this.output = output;
        this.offered = offered;
        this.nextSettleAt = now;
    }

    /** Owes the peer every key's last value again. */
    public void repeatAll() {
        taken = 0;
        settled = 0;
    }

    /** Whether a later {@link #write} has something to do, even if nothing changes. */
    public boolean hasWork() {
        return settled < log.lastSerial() || !waiting.isEmpty();
    }

    /** Whether replacing this unreliable message would rob it of its chance. */
    public boolean owes(LaneValue message, long now) {
        return (message.serial > offered || waiting.contains(message)) && isFresh(message, now);
    }

    public void write(boolean udp, long now) {
        if (onUdp && !udp) {
            taken = settled;
        }
        onUdp = udp;
        batch.clear();
        takeNew(now);
        if (!waiting.isEmpty()) {
            sendWaiting(now);
        }
        flush(udp);
        if (udp && now - nextSettleAt >= 0) {
            nextSettleAt = now + SETTLE_PERIOD_NANOS;
            settle(now);
        } else if (!udp && waiting.isEmpty()) {
            settled = taken;
        }
    }

    private void takeNew(long now) {
        LaneValue value = log.firstAfter(taken);
        for (; value != null && waiting.size() < MAX_WAITING; value = value.newer) {
            boolean due = (value.hasKey() || value.serial > offered) && isWanted(value, now);
            if (due && (!waiting.isEmpty() || !add(value, onUdp))) {
                waiting.add(value);
            }
            taken = value.serial;
            offered = Math.max(offered, taken);
        }
    }

    private void sendWaiting(long now) {
        for (Iterator<LaneValue> values = waiting.iterator(); values.hasNext(); values.remove()) {
            LaneValue value = values.next();
            // One that has changed since it was taken will be found in the log again.
            if (value.serial <= taken && isWanted(value, now) && !add(value, onUdp)) {
                return;
            }
        }
    }

    private void settle(long now) {
        LaneValue value = log.firstAfter(settled);
        for (; value != null && value.serial <= taken && now - value.time >= QUIET_NANOS; value = value.newer) {
            if (value.hasKey() && output.isFor(value) && !add(value, false)) {
                break;
            }
            settled = value.serial;
        }
        flush(false);
    }

    private boolean isWanted(LaneValue value, long now) {
        return output.isFor(value) && (value.hasKey() || isFresh(value, now));
    }

    private static boolean isFresh(LaneValue value, long now) {
        return now - value.time < STALE_NANOS;
    }

    private boolean add(LaneValue value, boolean udp) {
        if (!batch.fits(value)) {
            flush(udp);
        }
        if (batch.isEmpty() && !output.hasRoom(udp)) {
            return false;
        }
        batch.add(value, output.peerOf(value));
        return true;
    }

    private void flush(boolean udp) {
        if (!batch.isEmpty()) {
            output.send(batch, udp);
            batch.clear();
        }
    }
}
