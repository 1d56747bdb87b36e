package dev.waystation.examples.orbits.flight;

import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.relay.Motion;
import org.jspecify.annotations.Nullable;

/**
 * Two autopilots that each chase the other's last report never come to rest. So the player whose owner sorts first gives
 * way for as long as the other is seen to burn.
 */
final class RightOfWay {
    private static final double NOTICEABLE_SPEED = 0.005;
    private static final double QUIET_SECONDS = 2;

    private final String me;
    private String watched = "";
    private @Nullable Motion lastSeen;
    private double secondsToWait;

    RightOfWay(String me) {
        this.me = me;
    }

    /** Call it after every step, with the target as it is now. */
    boolean mustGiveWay(String owner, Motion target, double elapsed) {
        boolean burning = lastSeen != null
                && owner.equals(watched)
                && Planet.coast(lastSeen, elapsed).v().distanceTo(target.v()) > NOTICEABLE_SPEED;
        watched = owner;
        lastSeen = target;
        secondsToWait = burning ? QUIET_SECONDS : secondsToWait - elapsed;
        return secondsToWait > 0 && me.compareTo(owner) < 0;
    }
}
