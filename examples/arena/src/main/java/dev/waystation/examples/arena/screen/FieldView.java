package dev.waystation.examples.arena.screen;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.waystation.examples.arena.rules.Field;
import dev.waystation.examples.arena.rules.Match;
import dev.waystation.examples.arena.rules.Pilot;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.Ship;
import dev.waystation.examples.arena.rules.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws the field. What it remembers between frames is only for show: the tails of gems, and the bursts. */
final class FieldView {
    private record Burst(int pilot, Point at, Color colour, int points, double time) {}

    private static final Color FLOOR = Color.valueOf("101633");
    private static final Color GRID = Color.valueOf("19214a");
    private static final Color WALL = Color.valueOf("5563d6");
    private static final float TAIL_SPACING = 21;
    private static final double BURST_SECONDS = 0.9;

    private final Map<Integer, List<Point>> tails = new HashMap<>();
    private final List<Burst> bursts = new ArrayList<>();
    private World before = new World(0, Match.NONE, List.of(), Map.of());

    void draw(Pen pen, World world, int self) {
        floor(pen);
        if (!world.match().isOver(world.now())) {
            goal(pen, world.match(), world.now());
        }
        for (Match.Gem gem : world.looseGems()) {
            double size = Math.min(1, Math.min(gem.age() * 4, (Match.GEM_SECONDS - gem.age()) / 2));
            gem(pen, gem.at(), (float) (size * (9 + Math.sin(gem.age() * 5))), Pen.GOLD);
        }
        tails.keySet().retainAll(world.pilots().stream().map(Pilot::id).toList());
        for (Pilot pilot : world.pilots()) {
            tail(pen, pilot, world.load(pilot.id()).size());
            ship(pen, pilot, pilot.id() == self);
            noteChanges(world, pilot);
        }
        bursts.removeIf(burst -> world.now() - burst.time() > BURST_SECONDS);
        bursts.forEach(burst -> burst(pen, burst, (world.now() - burst.time()) / BURST_SECONDS));
        before = world;
    }

    private static void floor(Pen pen) {
        float w = Field.HALF_WIDTH;
        float h = Field.HALF_HEIGHT;
        pen.box(-w - 3, -h - 3, 2 * w + 6, 2 * h + 6, WALL);
        pen.box(-w, -h, 2 * w, 2 * h, FLOOR);
        for (int i = -8; i <= 8; i++) {
            pen.box(i * 60, -h, 1, 2 * h, GRID);
        }
        for (int i = -5; i <= 5; i++) {
            pen.box(-w, i * 60, 2 * w, 1, GRID);
        }
        for (Point bumper : Field.BUMPERS) {
            pen.glow(bumper, 3 * Field.BUMPER_RADIUS, Pen.fade(WALL, 0.8));
            pen.disc(bumper, Field.BUMPER_RADIUS + 1, WALL);
            pen.disc(bumper, Field.BUMPER_RADIUS - 3, Pen.DARK);
            pen.disc(bumper, Field.BUMPER_RADIUS / 3, GRID);
        }
    }

    private static void goal(Pen pen, Match match, double now) {
        Point at = match.goal(now);
        double stays = 1 - Math.max(0, now - match.start()) % Match.GOAL_SECONDS / Match.GOAL_SECONDS;
        pen.glow(at, 2.6f * Field.GOAL_RADIUS, Pen.fade(Pen.GREEN, 0.45));
        pen.arc(at, Field.GOAL_RADIUS, 1, 2, Pen.fade(Pen.GREEN, 0.5));
        pen.arc(at, Field.GOAL_RADIUS, stays, 5, Pen.GREEN);
        pen.arc(at, (float) (Field.GOAL_RADIUS * (1 - now % 1)), 1, 2, Pen.fade(Pen.GREEN, now % 1 / 2));
        if (match.paysDouble(now)) {
            pen.text("DOUBLE", at.x(), at.y(), Align.center, Pen.TEXT);
        } else if (stays < 0.2) {
            pen.arc(match.goal(now + Match.GOAL_SECONDS), Field.GOAL_RADIUS, 1, 2, Pen.fade(Pen.GREEN, 0.3));
        }
    }

    private static void gem(Pen pen, Point at, float size, Color colour) {
        Point corner = new Point(size / 2, size / 2);
        pen.glow(at, 3.5f * size, Pen.fade(colour, 0.7));
        pen.line(at.minus(corner), at.plus(corner), 1.5f * size, colour);
        pen.disc(at.plus(new Point(0, size / 3)), size / 3, Pen.fade(Color.WHITE, 0.85));
    }

    private void tail(Pen pen, Pilot pilot, int gems) {
        List<Point> old = tails.getOrDefault(pilot.id(), List.of());
        List<Point> tail = new ArrayList<>();
        Point ahead = pilot.ship().at();
        for (int i = 0; i < gems; i++) {
            Point was = i < old.size() ? old.get(i) : ahead.minus(pilot.ship().velocity());
            ahead = ahead.plus(Point.polar(was.minus(ahead).angle(), TAIL_SPACING + (i == 0 ? 10 : 0)));
            tail.add(ahead);
            gem(pen, ahead, 7, Pen.colour(pilot));
        }
        tails.put(pilot.id(), tail);
    }

    private static void ship(Pen pen, Pilot pilot, boolean own) {
        Ship ship = pilot.ship();
        Point at = ship.at();
        Color colour = Pen.colour(pilot);
        for (int i = 1; i <= 8; i++) {
            pen.glow(at.minus(ship.velocity().times(i * 0.02)), 34 - 2 * i, Pen.fade(colour, 0.7 - i * 0.07));
        }
        pen.glow(at, ship.isDashing() ? 100 : 56, Pen.fade(colour, 0.7));
        pen.disc(at, Ship.RADIUS + 1, ship.isDashing() ? Color.WHITE : colour);
        double heading = ship.velocity().angle();
        Point nose = at.plus(Point.polar(heading, 9));
        pen.line(nose, at.plus(Point.polar(heading + 2.1, 9)), 4, Pen.DARK);
        pen.line(nose, at.plus(Point.polar(heading - 2.1, 9)), 4, Pen.DARK);
        pen.disc(nose, 2, Pen.DARK);
        if (own) {
            pen.arc(at, Ship.RADIUS + 6, Math.min(1, ship.sinceDash() / Ship.RECHARGE_SECONDS), 2.5f, Color.WHITE);
        }
        pen.text(Pen.name(pilot), at.x(), at.y() + 35, Align.center, own ? Color.WHITE : colour);
    }

    private void noteChanges(World world, Pilot pilot) {
        if (before.pilots().isEmpty() || !world.match().isRunning(world.now())) {
            return;
        }
        int points = world.score(pilot.id()) - before.score(pilot.id());
        int gems = world.load(pilot.id()).size() - before.load(pilot.id()).size();
        if (points == 0 && gems == 0) {
            return;
        }
        Color colour = points > 0 ? Pen.GREEN : gems < 0 ? Pen.RED : Pen.GOLD;
        // The claims for one load may come over several frames, and should look like one event.
        for (Burst last : List.copyOf(bursts)) {
            if (last.pilot() == pilot.id() && last.colour().equals(colour) && world.now() - last.time() < 0.25) {
                points += last.points();
                bursts.remove(last);
            }
        }
        bursts.add(new Burst(pilot.id(), pilot.ship().at(), colour, points, world.now()));
    }

    private static void burst(Pen pen, Burst burst, double progress) {
        Color colour = Pen.fade(burst.colour(), 1 - progress * progress);
        String label =
                burst.points() > 0 ? "+" + burst.points() : burst.colour().equals(Pen.RED) ? "ROBBED" : "";
        double reach = (label.isEmpty() ? 36 : 90) * Math.sqrt(progress);
        for (int i = 0; i < 14; i++) {
            Point spark = burst.at().plus(Point.polar(i * 2.4, reach * (0.6 + i % 3 * 0.2)));
            pen.disc(spark, (float) (3.5 * (1 - progress)), colour);
        }
        pen.text(label, burst.at().x(), (float) (burst.at().y() + 50 + 30 * progress), Align.center, colour);
    }
}
