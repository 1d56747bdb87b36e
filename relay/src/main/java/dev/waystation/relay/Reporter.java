package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.internal.orbit.Elements;
import dev.waystation.relay.internal.settings.Tuning;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sends a player's report when it says something new, or when the heartbeat is due. For one thread. */
public final class Reporter {
    private final Tuning settings;
    private final Consumer<CraftReport> sink;
    private @Nullable CraftReport sent;
    private List<Elements> sentOrbits = List.of();
    private long sentAt;

    public Reporter(RelaySettings settings, Consumer<CraftReport> sink) {
        this.settings = settings.tuning;
        this.sink = sink;
    }

    /**
     * Offers the world's current report, and returns whether it was sent.
     *
     * @param nowNanos a monotonic clock, such as {@link System#nanoTime}
     */
    public boolean tick(GhostWorld world, CraftReport report, long nowNanos) {
        return tick(world, report, nowNanos, last -> false);
    }

    /** As the public form, with one more trigger, which is shown the last report sent if the fleet is the same. */
    boolean tick(GhostWorld world, CraftReport report, long nowNanos, Predicate<CraftReport> outdated) {
        CraftReport last = sent;
        long age = nowNanos - sentAt;
        if (last != null && age >= 0 && age < settings.reportGapNanos) {
            return false;
        }
        List<Elements> orbits = report.crafts().stream()
                .map(craft -> Elements.of(craft, world.mu(craft.system(), craft.primary())))
                .toList();
        boolean due = last == null
                || age >= settings.heartbeatNanos
                || intentChanged(last, report)
                || fleetChanged(last, report, orbits)
                || outdated.test(last);
        if (due) {
            sink.accept(report);
            sent = report;
            sentOrbits = orbits;
            sentAt = nowNanos;
        }
        return due;
    }

    /** Makes the next tick send. */
    void reset() {
        sent = null;
    }

    private boolean intentChanged(CraftReport last, CraftReport next) {
        CraftReport.Rendezvous was = last.rendezvous();
        CraftReport.Rendezvous is = next.rendezvous();
        return !was.target().equals(is.target())
                || !was.tau().equals(is.tau())
                || was.rate() != is.rate()
                || was.initiator() != is.initiator()
                || last.paused() != next.paused()
                || last.activeCraftId() != next.activeCraftId()
                || rateChanged(last.effWarp(), next.effWarp())
                || rateChanged(last.wish().rate(), next.wish().rate())
                || !last.wish().clampedBy().equals(next.wish().clampedBy())
                || !last.wish().syncTarget().equals(next.wish().syncTarget());
    }

    private boolean rateChanged(double was, double is) {
        return Math.abs(was - is) > settings.warpTolerance * Math.max(was, is);
    }

    private boolean fleetChanged(CraftReport last, CraftReport next, List<Elements> orbits) {
        if (last.crafts().size() != next.crafts().size()) {
            return true;
        }
        for (int slot = 0; slot < orbits.size(); slot++) {
            CraftState was = last.crafts().get(slot);
            CraftState is = next.crafts().get(slot);
            if (was.id() != is.id()
                    || !was.system().equals(is.system())
                    || !was.primary().equals(is.primary())
                    || was.landed() != is.landed()
                    || orbits.get(slot).differsFrom(sentOrbits.get(slot), settings.orbitTolerance)) {
                return true;
            }
        }
        return false;
    }
}
