package dev.waystation.relay.internal.orbit;

import java.time.Instant;

/** Arithmetic on sim time, whose gaps can be far more than a {@code long} of nanoseconds holds. */
public final class SimTime {
    private SimTime() {}

    public static double secondsBetween(Instant from, Instant to) {
        return (to.getEpochSecond() - from.getEpochSecond()) + (to.getNano() - from.getNano()) / 1e9;
    }
}
