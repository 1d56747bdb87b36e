package dev.waystation.relay;

import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.internal.orbit.Kepler;
import org.jspecify.annotations.Nullable;

/** Moves a coasting craft through time. */
@FunctionalInterface
public interface Propagator {
    /** Two-body motion on any conic, forward or backward. Safe on any thread. */
    Propagator KEPLER = Kepler::step;

    /** The motion {@code seconds} later, which may be negative, or null if there is no answer. */
    @Nullable
    Motion step(Vec3 r, Vec3 v, double mu, double seconds);
}
