package dev.waystation.relay.internal.settings;

import dev.waystation.relay.Propagator;
import dev.waystation.relay.internal.orbit.SimTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The values inside a {@link RelaySettings}, which explains each. Only that class writes them, and only to a fresh copy. */
public final class Tuning implements Cloneable {
    public Propagator propagator = Propagator.KEPLER;
    public long heartbeatNanos = 5_000_000_000L;
    public long reportGapNanos = 0;
    public double orbitTolerance = 1e-6;
    public double warpTolerance = 1e-3;
    public double tickSeconds = 0.05;
    public List<Double> ladder = List.of(1.0, 10.0, 100.0, 1_000.0, 10_000.0, 100_000.0);
    public double couplingRange = 35_000;
    public double couplingSpeed = 100;
    public double stayRange = 42_000;
    public double staySpeed = 120;
    public double subspaceSeconds = 120;
    public double burnCap = 10;
    public double rampTicks = 10;
    public Duration waypointLead = Duration.ofSeconds(5);
    public Duration waypointHorizon = Duration.ofHours(4);
    public double degradeRange = 35_000;
    public double degradeFraction = 0.05;
    public double degradeRefreshSeconds = 600;
    public double contactRange = 50;
    public double contactSpeed = 0.1;
    public double pushRange = 75;
    public double pushSpeed = 0.15;
    public double latchRange = 100;
    public double latchSeconds = 600;
    public double pendingSeconds = 86_400;
    public long pendingWallNanos = 60_000_000_000L;
    public double dockingRange = Double.POSITIVE_INFINITY;
    public boolean distinctHandles;

    public boolean sameSubspace(Instant one, Instant other) {
        return Math.abs(SimTime.secondsBetween(one, other)) <= subspaceSeconds;
    }

    public double lowestWarp() {
        return ladder.get(0);
    }

    public double topWarp() {
        return ladder.get(ladder.size() - 1);
    }

    public double stepCap() {
        return subspaceSeconds / (2 * tickSeconds);
    }

    @Override
    public Tuning clone() {
        try {
            return (Tuning) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
