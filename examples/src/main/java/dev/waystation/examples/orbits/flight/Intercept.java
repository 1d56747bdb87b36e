package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A course that meets a target.
 *
 * @param velocity what the craft's velocity must be now
 * @param seconds how long the coast takes
 */
record Intercept(Vec3 velocity, double seconds) {
    private static final int SAMPLES = 120;
    private static final double LONGEST_IN_ORBITS = 2.5;
    private static final double SHORTEST_SECONDS = 120;
    /** What a second of waiting is worth, in metres per second of burning. */
    private static final double IMPATIENCE = 0.04;
    /** Room above the floor, since a real burn takes time and ends on a slightly different course. */
    private static final double CLEARANCE = 40e3;

    private static final int MAX_CORRECTIONS = 12;
    private static final double MAX_CORRECTION = 400;
    private static final double TOLERANCE = 0.5;
    private static final double PROBE = 1e-3;

    /** The best course that starts with a burn now. */
    static Optional<Intercept> plan(Motion craft, Motion target) {
        double longest = LONGEST_IN_ORBITS * Math.max(circuit(craft), circuit(target));
        return IntStream.range(0, SAMPLES)
                .mapToObj(sample -> SHORTEST_SECONDS + longest * sample / SAMPLES)
                .flatMap(seconds -> DoubleStream.of(0.9, 1, 1.1)
                        .mapToObj(faster -> refine(craft.r(), craft.v().times(faster), target, seconds))
                        .flatMap(Optional::stream))
                .filter(course -> course.isSafeFrom(craft.r()))
                .min(Comparator.comparingDouble(course -> course.cost(craft, target)));
    }

    /** Corrects a guess at the velocity by Newton's method, until the coast ends at the target. */
    static Optional<Intercept> refine(Vec3 from, Vec3 guess, Motion target, double seconds) {
        Vec3 goal = Planet.coast(target, seconds).r();
        Vec3 velocity = guess;
        for (int i = 0; i < MAX_CORRECTIONS; i++) {
            Vec3 end = endOf(from, velocity, seconds);
            Vec3 miss = Vectors.between(end, goal);
            if (miss.length() < TOLERANCE) {
                return Optional.of(new Intercept(velocity, seconds));
            }
            Vec3 byX = Vectors.between(end, endOf(from, velocity.plus(new Vec3(PROBE, 0, 0)), seconds));
            Vec3 byY = Vectors.between(end, endOf(from, velocity.plus(new Vec3(0, PROBE, 0)), seconds));
            double scale = PROBE / byX.cross(byY).z();
            if (!Double.isFinite(scale)) {
                break;
            }
            Vec3 correction = new Vec3(miss.cross(byY).z(), byX.cross(miss).z(), 0).times(scale);
            velocity = velocity.plus(Vectors.atMost(correction, MAX_CORRECTION));
        }
        return Optional.empty();
    }

    private boolean isSafeFrom(Vec3 position) {
        Orbit orbit = Orbit.of(new Motion(position, velocity));
        return orbit.isSafe() && orbit.periapsis() > Planet.FLOOR + CLEARANCE;
    }

    private double cost(Motion craft, Motion target) {
        Vec3 arrival = Planet.coast(new Motion(craft.r(), velocity), seconds).v();
        return velocity.distanceTo(craft.v())
                + arrival.distanceTo(Planet.coast(target, seconds).v())
                + IMPATIENCE * seconds;
    }

    private static Vec3 endOf(Vec3 from, Vec3 velocity, double seconds) {
        return Planet.coast(new Motion(from, velocity), seconds).r();
    }

    /** The period of a circle at this height, which unlike the craft's own is always finite. */
    private static double circuit(Motion motion) {
        return 2 * Math.PI * Math.sqrt(Math.pow(motion.r().length(), 3) / Planet.MU);
    }
}
