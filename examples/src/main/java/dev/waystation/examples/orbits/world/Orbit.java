package dev.waystation.examples.orbits.world;

import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;

/**
 * The conic that a craft follows. Distances are from the planet's centre.
 *
 * @param periapsisAngle the direction of the lowest point
 * @param sense 1 for anticlockwise, -1 for clockwise
 */
public record Orbit(double semiLatusRectum, double eccentricity, double periapsisAngle, int sense) {
    public static Orbit of(Motion motion) {
        Vec3 r = motion.r();
        Vec3 momentum = r.cross(motion.v());
        Vec3 toPeriapsis = motion.v().cross(momentum).times(1 / Planet.MU).plus(r.times(-1 / r.length()));
        return new Orbit(
                momentum.dot(momentum) / Planet.MU,
                toPeriapsis.length(),
                Math.atan2(toPeriapsis.y(), toPeriapsis.x()),
                momentum.z() < 0 ? -1 : 1);
    }

    /** Infinite in a direction that an escaping craft never reaches. */
    public double radiusAt(double angle) {
        return semiLatusRectum / Math.max(0, 1 + eccentricity * Math.cos(angle - periapsisAngle));
    }

    public double periapsis() {
        return semiLatusRectum / (1 + eccentricity);
    }

    /** Infinite for an escaping craft, as is the period. */
    public double apoapsis() {
        return eccentricity < 1 ? semiLatusRectum / (1 - eccentricity) : Double.POSITIVE_INFINITY;
    }

    public double period() {
        return 2 * Math.PI * Math.sqrt(Math.pow((periapsis() + apoapsis()) / 2, 3) / Planet.MU);
    }

    /** Whether a craft can stay on it for ever. */
    public boolean isSafe() {
        return periapsis() > Planet.FLOOR && apoapsis() < Planet.CEILING;
    }
}
