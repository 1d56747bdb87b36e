package dev.waystation.examples.arena.rules;

import java.util.List;

/** A ship at one moment. Each player moves their own, and shows the others as they were a moment ago. */
public record Ship(Point at, Point velocity, float sinceDash) {
    public static final float RADIUS = 16;
    public static final float RECHARGE_SECONDS = 2;

    private static final double DASH_SECONDS = 0.3;
    private static final double DASH_SPEED = 900;
    private static final double TOP_SPEED = 310;
    private static final double SLOWING_PER_GEM = 0.05;
    private static final double DRAG = 3.5;
    private static final double BOUNCE_SPEED = 380;

    public Ship {
        if (at.distance(Point.ZERO) > 4 * Field.HALF_WIDTH || velocity.distance(Point.ZERO) > 4 * DASH_SPEED) {
            throw new IllegalArgumentException("no ship can be at " + at + " with a velocity of " + velocity);
        }
    }

    /** Where a player starts: in one of two rows, above and below the lobby's text. */
    public static Ship spawn(int player) {
        Point at = new Point(Math.floorMod(player, World.MAX_PLAYERS) * 90 - 315, player % 2 == 0 ? 230 : -230);
        return new Ship(at, Point.ZERO, RECHARGE_SECONDS);
    }

    /** The ship between this moment and a later one. It never guesses ahead by more than a few such steps. */
    public Ship towards(Ship later, double fraction) {
        Point place = Field.inside(at.towards(later.at, Math.min(fraction, 8)), RADIUS);
        return new Ship(place, velocity.towards(later.velocity, Math.min(fraction, 1)), sinceDash);
    }

    public boolean isDashing() {
        return sinceDash < DASH_SECONDS;
    }

    /** Moves on by a short time. Gems slow the ship down, and it bounces off rivals unless it is dashing. */
    public Ship step(Controls controls, int gems, List<Point> rivals, double seconds) {
        boolean steers = !controls.thrust().equals(Point.ZERO);
        double heading = (steers ? controls.thrust() : velocity).angle();
        if (controls.dash() && sinceDash >= RECHARGE_SECONDS) {
            return new Ship(at, Point.polar(heading, DASH_SPEED), 0);
        }
        Point wanted = Point.polar(heading, steers ? TOP_SPEED / (1 + SLOWING_PER_GEM * gems) : 0);
        Point speed = wanted.towards(velocity, Math.exp(-DRAG * seconds));
        Point place = at.plus(speed.times(seconds));
        for (Point bumper : Field.BUMPERS) {
            if (place.distance(bumper) < RADIUS + Field.BUMPER_RADIUS) {
                double away = place.minus(bumper).angle();
                place = bumper.plus(Point.polar(away, RADIUS + Field.BUMPER_RADIUS));
                speed = speed.times(0.4).plus(Point.polar(away, BOUNCE_SPEED));
            }
        }
        for (Point rival : rivals) {
            if (!isDashing() && place.distance(rival) < 2 * RADIUS) {
                speed = Point.polar(place.minus(rival).angle(), BOUNCE_SPEED / 2);
            }
        }
        Point inside = Field.inside(place, RADIUS);
        speed = new Point(
                inside.x() == place.x() ? speed.x() : -speed.x(), inside.y() == place.y() ? speed.y() : -speed.y());
        return new Ship(inside, speed, (float) (sinceDash + seconds));
    }
}
