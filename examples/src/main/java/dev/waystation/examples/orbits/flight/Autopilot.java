package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Burn;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;

/** Flies to a target: a burn, a coast, and an approach that ends alongside or in contact. It knows nothing of the relay. */
public final class Autopilot {
    /** Within this range it flies straight at the target. */
    static final double APPROACH_RANGE = 35e3;
    /** The approach starts this long before the course meets the target. */
    private static final double BRAKING_SECONDS = 20;

    private static final double COAST_WARP = 600;
    private static final double ALONGSIDE = 150;
    private static final double CONTACT = 35;
    private static final double STATION_TOLERANCE = 12;
    private static final double EASING_SECONDS = 1.5;
    private static final double BRAKING_THRUST = 0.7 * Burn.FULL_THRUST;
    private static final double SPEED_TOLERANCE = 0.02;
    /** Contact that has not docked after this long is held by the relay's latch, which opens beyond 100 m. */
    private static final double CONTACT_PATIENCE_SECONDS = 4;

    /** What it is doing. */
    public enum Phase {
        OFF,
        BURNING,
        COASTING,
        COMING_ALONGSIDE,
        BACKING_OFF,
        DOCKING
    }

    private Phase phase = Phase.OFF;
    private Vec3 toGain = Vec3.ZERO;
    private double secondsToMeeting;
    private double secondsInContact;

    Phase phase() {
        return phase;
    }

    boolean isApproaching() {
        return phase == Phase.COMING_ALONGSIDE || phase == Phase.BACKING_OFF || phase == Phase.DOCKING;
    }

    /** Until the approach starts. */
    double secondsToArrival() {
        return secondsToMeeting - BRAKING_SECONDS;
    }

    double warpLimit() {
        return phase == Phase.COASTING
                ? Math.max(1, Math.min(COAST_WARP, 3 * secondsToArrival()))
                : Double.POSITIVE_INFINITY;
    }

    /** Sets off for the target, unless there is no safe course. */
    boolean rendezvous(Motion craft, Motion target) {
        if (craft.r().distanceTo(target.r()) < APPROACH_RANGE) {
            phase = Phase.COMING_ALONGSIDE;
            return true;
        }
        Intercept course = Intercept.plan(craft, target).orElse(null);
        if (course != null) {
            phase = Phase.BURNING;
            toGain = Vectors.between(craft.v(), course.velocity());
            secondsToMeeting = course.seconds();
        }
        return course != null;
    }

    void dock() {
        phase = Phase.DOCKING;
        secondsInContact = 0;
    }

    void switchOff() {
        phase = Phase.OFF;
    }

    /** The burn for the next step, given the step just taken. It switches off when it is done or has lost its way. */
    Burn steer(Motion craft, Motion target, double elapsed) {
        secondsToMeeting -= elapsed;
        if (phase == Phase.COASTING && secondsToArrival() <= 0) {
            phase = Phase.COMING_ALONGSIDE;
        }
        return switch (phase) {
            case OFF, COASTING -> Burn.NONE;
            case BURNING -> holdCourse(craft, target);
            case COMING_ALONGSIDE, BACKING_OFF, DOCKING -> approach(craft, target, elapsed);
        };
    }

    private Burn holdCourse(Motion craft, Motion target) {
        Intercept course = Intercept.refine(craft.r(), craft.v().plus(toGain), target, secondsToMeeting)
                .orElse(null);
        if (course == null) {
            if (!rendezvous(craft, target)) {
                switchOff();
            }
            return Burn.NONE;
        }
        toGain = Vectors.between(craft.v(), course.velocity());
        if (toGain.length() < SPEED_TOLERANCE) {
            phase = Phase.COASTING;
            return Burn.NONE;
        }
        return new Burn(toGain, false);
    }

    private Burn approach(Motion craft, Motion target, double elapsed) {
        Vec3 toTarget = Vectors.between(craft.r(), target.r());
        if (toTarget.length() > 2 * APPROACH_RANGE) {
            switchOff();
            return Burn.NONE;
        }
        double gap = toTarget.length() - (phase == Phase.DOCKING ? CONTACT : ALONGSIDE);
        boolean onStation = gap < STATION_TOLERANCE && (phase == Phase.DOCKING || gap > -STATION_TOLERANCE);
        double closing = onStation ? 0 : Math.min(gap / EASING_SECONDS, Math.sqrt(2 * BRAKING_THRUST * Math.abs(gap)));
        Vec3 change = Vectors.between(craft.v(), target.v().plus(Vectors.withLength(toTarget, closing)));
        if (change.length() > SPEED_TOLERANCE) {
            return new Burn(change, false);
        }
        if (onStation) {
            rest(elapsed);
        }
        return Burn.NONE;
    }

    private void rest(double elapsed) {
        secondsInContact += elapsed;
        if (phase == Phase.COMING_ALONGSIDE) {
            switchOff();
        } else if (phase == Phase.BACKING_OFF) {
            dock();
        } else if (secondsInContact > CONTACT_PATIENCE_SECONDS) {
            phase = Phase.BACKING_OFF;
        }
    }
}
