package dev.waystation.relay.internal.time;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Motion;
import dev.waystation.relay.Peer;
import dev.waystation.relay.WarpWorld;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Warns when the encounter that a coast is heading for has become much worse than it was. */
final class DegradeWatch {
    private final Tuning settings;
    private @Nullable Instant watched;
    private Instant takenAt = Instant.EPOCH;
    private double baseline;
    private boolean degraded;

    DegradeWatch(Tuning settings) {
        this.settings = settings;
    }

    boolean degraded() {
        return degraded;
    }

    void reset() {
        watched = null;
        degraded = false;
    }

    void update(WarpWorld world, CraftState anchor, Peer partner, Instant tau) {
        Instant now = world.now();
        if (!now.isBefore(tau)) {
            return;
        }
        double distance = distanceAfter(SimTime.secondsBetween(now, tau), world, anchor, partner);
        if (Double.isInfinite(distance)) {
            degraded = true;
            return;
        }
        boolean first = !tau.equals(watched);
        degraded = !first && distance - baseline > Math.max(settings.degradeRange, settings.degradeFraction * baseline);
        if (first || (!degraded && SimTime.secondsBetween(takenAt, now) >= settings.degradeRefreshSeconds)) {
            watched = tau;
            takenAt = now;
            baseline = distance;
        }
    }

    private double distanceAfter(double seconds, WarpWorld world, CraftState anchor, Peer partner) {
        double mu = world.mu(anchor.system(), anchor.primary());
        Motion own = settings.propagator.step(anchor.r(), anchor.v(), mu, seconds);
        double least = Double.POSITIVE_INFINITY;
        for (Ghost ghost : Peers.craftsAround(partner, anchor.primary())) {
            Motion theirs =
                    settings.propagator.step(ghost.motion().r(), ghost.motion().v(), mu, seconds);
            if (own != null && theirs != null) {
                least = Math.min(least, own.r().distanceTo(theirs.r()));
            }
        }
        return least;
    }
}
