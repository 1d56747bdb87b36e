package dev.waystation.relay.internal.orbit;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;

/** The shape and orientation of an orbit, with the two vectors that its angles are taken from. */
public record Elements(double a, double inclination, double node, double periapsis, Vec3 normal, Vec3 eccentricity) {
    private static final Elements NONE = new Elements(0, 0, 0, 0, Vec3.ZERO, Vec3.ZERO);
    private static final Vec3 X = new Vec3(1, 0, 0);
    private static final double CIRCULAR = 1e-6;
    /** An angle is ill-defined on a flat or round orbit, and swings wildly while its vector moves by less than this. */
    private static final double NOISE = 1e-9;

    public static Elements of(CraftState craft, double mu) {
        Vec3 r = craft.r();
        Vec3 v = craft.v();
        double radius = r.length();
        double speed = v.length();
        if (craft.landed() || radius == 0 || speed == 0 || !(mu > 0)) {
            return NONE;
        }
        double energy = speed * speed / 2 - mu / radius;
        double a = energy == 0 ? 0 : -mu / (2 * energy);
        Vec3 e = r.times(speed * speed / mu - 1 / radius).plus(v.times(-r.dot(v) / mu));
        Vec3 h = r.cross(v);
        if (h.length() < NOISE * radius * speed) {
            return new Elements(a, 0, 0, 0, Vec3.ZERO, e);
        }
        Vec3 normal = h.times(1 / h.length());
        double tilt = Math.hypot(normal.x(), normal.y());
        Vec3 line = tilt == 0 ? X : new Vec3(-normal.y(), normal.x(), 0);
        double periapsis = e.length() < CIRCULAR ? 0 : Math.atan2(line.cross(e).dot(normal), line.dot(e));
        return new Elements(a, Math.atan2(tilt, normal.z()), Math.atan2(line.y(), line.x()), periapsis, normal, e);
    }

    public boolean differsFrom(Elements other, double tolerance) {
        boolean planeMoved = normal.distanceTo(other.normal) > NOISE;
        boolean apsesMoved = eccentricity.distanceTo(other.eccentricity) > NOISE;
        return Math.abs(a - other.a) > tolerance * Math.max(Math.abs(a), Math.abs(other.a))
                || Math.abs(eccentricity.length() - other.eccentricity.length()) > tolerance
                || Math.abs(inclination - other.inclination) > tolerance
                || (planeMoved && turn(node, other.node) > tolerance)
                || (apsesMoved && turn(periapsis, other.periapsis) > tolerance);
    }

    private static double turn(double from, double to) {
        return Math.abs(Math.IEEEremainder(to - from, 2 * Math.PI));
    }
}
