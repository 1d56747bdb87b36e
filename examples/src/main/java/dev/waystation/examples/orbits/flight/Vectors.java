package dev.waystation.examples.orbits.flight;

import dev.waystation.protocol.relay.Vec3;

/** What {@link Vec3} leaves to the game. */
final class Vectors {
    private Vectors() {}

    static Vec3 between(Vec3 from, Vec3 to) {
        return to.plus(from.times(-1));
    }

    /** Zero stays zero. */
    static Vec3 withLength(Vec3 vector, double length) {
        return vector.length() < 1e-12 ? Vec3.ZERO : vector.times(length / vector.length());
    }

    static Vec3 atMost(Vec3 vector, double length) {
        return vector.length() > length ? withLength(vector, length) : vector;
    }
}
