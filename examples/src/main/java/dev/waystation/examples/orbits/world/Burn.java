package dev.waystation.examples.orbits.world;

import dev.waystation.protocol.relay.Vec3;

/**
 * What the engine does in the next step.
 *
 * @param deltaV the change of velocity that is wanted; a step delivers as much of it as the engine can
 */
public record Burn(Vec3 deltaV, boolean byHand) {
    public static final Burn NONE = new Burn(Vec3.ZERO, false);
    /** In metres per second squared. */
    public static final double FULL_THRUST = 25;

    public boolean isLit() {
        return deltaV.length() > 0;
    }

    Vec3 deliveredIn(double seconds) {
        return isLit() ? deltaV.times(Math.min(1, FULL_THRUST * seconds / deltaV.length())) : deltaV;
    }
}
