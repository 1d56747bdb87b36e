package dev.waystation.relay;

import java.util.List;
import java.time.Instant;
import java.time.Duration;

/** The values inside a {@link RelaySettings}, which explains each. Only that class writes them, and only to a fresh copy. */
final class Tuning implements Cloneable {
    Propagator propagator = Propagator.KEPLER;
    long heartbeatNanos = 5_000_000_000L;
    long reportGapNanos = 0;
    double orbitTolerance = 1e-6;
    double warpTolerance = 1e-3;
    double tickSeconds = 0.05;
    List<Double> ladder = List.of(1.0, 10.0, 100.0, 1_000.0, 10_000.0, 100_000.0);
    double coupleRange = 35_000;
    double coupleSpeed = 100;
    double releaseRange = 42_000;
    double releaseSpeed = 120;
    double subspaceSeconds = 120;
    double burnCap = 10;
    double rampTicks = 10;
    Duration waypointLead = Duration.ofSeconds(5);
    Duration waypointHorizon = Duration.ofHours(4);
    double degradeRange = 35_000;
    double degradeFraction = 0.05;
    double baselineSeconds = 600;
    double contactRange = 50;
    double contactSpeed = 0.1;
    double pushRange = 75;
    double pushSpeed = 0.15;
    double latchRange = 100;
    double latchSeconds = 600;
    double pendingSeconds = 86_400;
    long pendingWallNanos = 60_000_000_000L;

    boolean sameSubspace(Instant one, Instant other) {
        return Math.abs(SimTime.secondsBetween(one, other)) <= subspaceSeconds;
    }

    double lowestWarp() {
        return ladder.get(0);
    }

    double topWarp() {
        return ladder.get(ladder.size() - 1);
    }

    double stepCap() {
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
