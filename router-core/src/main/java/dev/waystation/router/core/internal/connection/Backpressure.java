package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.limit.MinimumRate;
import dev.waystation.router.core.internal.memory.Backlog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One link's part in flow control: whom it holds back as a reader, and what holds it back as a sender. */
public final class Backpressure {
    private @Nullable List<PlayerLink> heldSenders;
    private boolean hasHeld;
    private long lastHeldAt;

    /** Whether it has more to read than it has taken; if so, it has kept the minimum rate until {@link #stallsAt}. */
    private boolean behind;

    private long stallsAt;

    // A session's own bound on its members' lag, and the position from which that counts.
    private long maxLag = Long.MAX_VALUE;
    private long lagCountsFrom;

    private int holds;
    private boolean slowed;
    private long slowedUntil;

    public void holdBack(PlayerLink sender, long now) {
        if (heldSenders == null) {
            heldSenders = new ArrayList<>();
        }
        heldSenders.add(sender);
        sender.backpressure.holds++;
        hasHeld = true;
        lastHeldAt = now;
    }

    public boolean isHolding() {
        return heldSenders != null;
    }

    public void releaseSenders(LoopState loop) {
        if (heldSenders != null) {
            for (PlayerLink sender : heldSenders) {
                if (--sender.backpressure.holds == 0) {
                    loop.giveTurn(sender);
                }
            }
            heldSenders = null;
            lastHeldAt = loop.now();
        }
    }

    /** Sets how much may wait for this reader of what comes after a position; 0 for no bound. */
    public void limitLag(long bytes, long from) {
        maxLag = bytes == 0 ? Long.MAX_VALUE : bytes;
        lagCountsFrom = from;
    }

    public long maxLag() {
        return maxLag;
    }

    public boolean isOverMaxLag(Backlog backlog) {
        return backlog.size() > maxLag && backlog.end() - lagCountsFrom > maxLag;
    }

    /** Whether a reader holds this link back. */
    public boolean isHeld() {
        return holds > 0;
    }

    /** The reader has taken this much, and has more to take. The clock runs from the moment that it falls behind. */
    public void countDrain(MinimumRate rate, long bytes, long sentAhead, long now) {
        stallsAt = rate.extend(behind ? stallsAt : rate.start(now), bytes, sentAhead, now);
        behind = true;
    }

    public void stopDrainClock() {
        behind = false;
    }

    public boolean hasStalled(LoopState loop) {
        return behind && loop.hasPassed(stallsAt);
    }

    public void slowUntil(long time) {
        slowedUntil = slowed && slowedUntil - time > 0 ? slowedUntil : time;
        slowed = true;
    }

    /** Ends the slowing ahead of its time. */
    public void endSlowing() {
        slowed = false;
    }

    /** Returns whether it had been slowed until now. */
    public boolean endSlowingIfDue(LoopState loop) {
        boolean due = slowed && loop.hasPassed(slowedUntil);
        slowed &= !due;
        return due;
    }

    public boolean isSlowed() {
        return slowed;
    }

    boolean isPaused() {
        return holds > 0 || slowed;
    }

    boolean hasHeldSince(long time) {
        return isHolding() || (hasHeld && lastHeldAt - time >= 0);
    }
}
