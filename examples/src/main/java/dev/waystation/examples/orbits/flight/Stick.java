package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Burn;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;

/**
 * Thrust by hand. Each axis is -1, 0 or 1.
 *
 * @param forward along the craft's velocity
 * @param right across it, which on an anticlockwise orbit is away from the planet
 * @param fine gently enough to dock
 */
public record Stick(int forward, int right, boolean fine) {
    public static final Stick CENTRED = new Stick(0, 0, false);

    private static final double FINE_THRUST = 0.5;

    boolean isCentred() {
        return forward == 0 && right == 0;
    }

    Burn burnFor(Motion craft, double seconds) {
        Vec3 ahead = craft.v();
        Vec3 direction = ahead.times(forward).plus(new Vec3(ahead.y(), -ahead.x(), 0).times(right));
        return new Burn(Vectors.withLength(direction, (fine ? FINE_THRUST : Burn.FULL_THRUST) * seconds), true);
    }
}
