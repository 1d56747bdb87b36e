package dev.waystation.router.core.internal.connection;

import dev.waystation.router.core.internal.limit.MinimumRate;
import dev.waystation.router.core.internal.memory.Backlog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One link's part in flow control: whom it holds back as a reader, and what holds it back as a sender. */
public final class Backpressure {
    /** A reader that neither catches up nor gets this much further is excused only so many cuts. */
    private static final int EXCUSED_CUTS = 3;

    private static final long PROGRESS_BYTES = 1 << 20;

    private @Nullable List<PlayerLink> heldSenders;
    private boolean hasHeld;
    private long lastHeldAt;

    /** Whether it has more to read than it has taken; if so, it has kept the minimum rate until {@link #stallsAt}. */
    private boolean behind;

    private long stallsAt;
    private int cuts;
    private long cutsCountFrom;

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

    /** It has taken all that there is, or nearly. */
    public void caughtUp() {
        behind = false;
        cuts = 0;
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

    /** Whether a cut that comes now leaves its holds in place. */
    boolean mayHoldThroughCut(long heldSince) {
        return cuts < EXCUSED_CUTS && (isHolding() || (hasHeld && lastHeldAt - heldSince >= 0));
    }

    /**
     * Returns whether what a reader is sent again after this resume counts as reading. It must for one that was cut inside a
     * large frame. But nobody may hold its senders for ever by resuming again and again.
     */
    boolean excuseResume(long position, boolean wasAway) {
        if (cuts == 0 || position - cutsCountFrom >= PROGRESS_BYTES) {
            cuts = 0;
            cutsCountFrom = position;
        }
        boolean excused = cuts < (wasAway ? EXCUSED_CUTS : 1);
        cuts = Math.min(cuts + 1, EXCUSED_CUTS);
        behind &= !(excused && wasAway); // A reader that has not been away is as far behind as it was.
        return excused;
    }
}
