package dev.waystation.examples.orbits.world;

import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;
import dev.waystation.relay.Propagator;
import java.util.Objects;

/** The one body. Everything flies in the plane of its equator. Units are metres, seconds and radians. */
public final class Planet {
    public static final String SYSTEM = "Orbits";
    public static final String NAME = "Haven";
    public static final double RADIUS = 600e3;
    public static final double MU = 3.5e12;
    /** A craft that sinks below the floor, or strays beyond the ceiling, is towed back to a parking orbit. */
    public static final double FLOOR = RADIUS + 30e3;

    public static final double CEILING = 30_000e3;

    private static final double MAX_SPEED = 1e6;

    private Planet() {}

    /** Where a coasting craft is some seconds later. */
    public static Motion coast(Motion from, double seconds) {
        return Objects.requireNonNullElse(Propagator.KEPLER.step(from.r(), from.v(), MU, seconds), from);
    }

    /** A circular orbit, anticlockwise. */
    public static Motion circling(double altitude, double angle) {
        double radius = RADIUS + altitude;
        Vec3 up = new Vec3(Math.cos(angle), Math.sin(angle), 0);
        return new Motion(up.times(radius), new Vec3(-up.y(), up.x(), 0).times(Math.sqrt(MU / radius)));
    }

    /** Whether numbers from another player are fit to compute with. */
    public static boolean isPlausible(Motion motion) {
        double distance = motion.r().length();
        return distance > 1 && distance < 100 * CEILING && motion.v().length() < MAX_SPEED;
    }
}
