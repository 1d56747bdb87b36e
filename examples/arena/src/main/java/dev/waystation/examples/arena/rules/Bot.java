package dev.waystation.examples.arena.rules;

import java.util.Comparator;

/** Gathers gems until it has enough to deliver, and robs whoever comes close with more. It is always ready. */
public final class Bot {
    private static final double HUNTING_RANGE = 220;
    private static final double DASHING_RANGE = 110;
    private static final double LAST_DELIVERY_SECONDS = 4;

    private Bot() {}

    public static Controls steer(World world, int player, Ship ship) {
        int load = world.load(player).size();
        int enough = world.match().secondsLeft(world.now()) < LAST_DELIVERY_SECONDS ? 1 : 3 + player % 4;
        if (load >= enough) {
            return flyTo(world.match().goal(world.now()), ship, false);
        }
        for (Pilot rival : world.rivalsOf(player)) {
            double distance = rival.ship().at().distance(ship.at());
            if (distance < HUNTING_RANGE
                    && ship.sinceDash() > 2 * Ship.RECHARGE_SECONDS // A bot that dashed whenever it could is no fun.
                    && world.load(rival.id()).size() > load + 1) {
                return flyTo(rival.ship().at(), ship, distance < DASHING_RANGE);
            }
        }
        Point target = world.looseGems().stream()
                .map(Match.Gem::at)
                .min(Comparator.comparingDouble(ship.at()::distance))
                .orElse(Point.polar(player * 2.4 + world.now() / 3, 290));
        return flyTo(target, ship, false);
    }

    private static Controls flyTo(Point target, Ship ship, boolean dash) {
        // Steering against its own drift keeps it from circling the target.
        Point thrust = target.minus(ship.at()).minus(ship.velocity().times(dash ? 0 : 0.15));
        for (Point bumper : Field.BUMPERS) {
            double turn = Math.sin(thrust.angle() - bumper.minus(ship.at()).angle());
            boolean inTheWay = bumper.distance(target) < ship.at().distance(target) && Math.abs(turn) < 0.7;
            if (inTheWay && bumper.distance(ship.at()) < 3 * Field.BUMPER_RADIUS) {
                thrust = Point.polar(thrust.angle() + Math.copySign(0.8, turn), 1);
            }
        }
        return new Controls(thrust, dash, true);
    }
}
