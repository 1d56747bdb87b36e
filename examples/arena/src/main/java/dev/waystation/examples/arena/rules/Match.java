package dev.waystation.examples.arena.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One match. The timer, the goal and the gems all follow from when it starts, so none of them is ever sent. */
public record Match(int number, double start) {
    public static final double SECONDS = 90;
    public static final double GOAL_SECONDS = 15;
    public static final double GEM_SECONDS = 12;

    /** Stands for the last match before there has been one. */
    public static final Match NONE = new Match(0, -SECONDS);

    private static final double COUNTDOWN_SECONDS = 3;
    private static final int GEMS_PER_SECOND = 3;
    private static final int FIRST_GEMS = 12;
    private static final float CLEARANCE = 30;

    /** A gem where it appeared. */
    public record Gem(String id, Point at, double age) {}

    public Match next(double now) {
        return new Match(number + 1, now + COUNTDOWN_SECONDS);
    }

    public double secondsLeft(double now) {
        return start + SECONDS - now;
    }

    public boolean isOver(double now) {
        return secondsLeft(now) <= 0;
    }

    public boolean isRunning(double now) {
        return now >= start && !isOver(now);
    }

    /** The last goal pays double, so that those who trail can still win. */
    public boolean paysDouble(double now) {
        return isRunning(now) && secondsLeft(now) < GOAL_SECONDS;
    }

    public Point goal(double now) {
        return Field.GOALS.get(Math.floorMod((int) ((now - start) / GOAL_SECONDS), Field.GOALS.size()));
    }

    /** The gems that have appeared and not yet faded, whether or not someone has taken them. */
    List<Gem> gems(double now) {
        List<Gem> gems = new ArrayList<>();
        for (int i = 0; isRunning(now) && i <= FIRST_GEMS + (now - start) * GEMS_PER_SECOND; i++) {
            double age = now - start - (double) Math.max(0, i - FIRST_GEMS) / GEMS_PER_SECOND;
            if (age < GEM_SECONDS) {
                gems.add(new Gem(Integer.toString(i), placeOf(i), age));
            }
        }
        return gems;
    }

    private Point placeOf(int gem) {
        // Random is the same on every JDK, but starts alike for seeds that are close, so these are spread out.
        Random random = new Random((Double.hashCode(start) + gem) * 0x9E3779B97F4A7C15L);
        while (true) {
            Point at = new Point(
                    (2 * random.nextFloat() - 1) * (Field.HALF_WIDTH - CLEARANCE),
                    (2 * random.nextFloat() - 1) * (Field.HALF_HEIGHT - CLEARANCE));
            if (Field.BUMPERS.stream().allMatch(bumper -> bumper.distance(at) > Field.BUMPER_RADIUS + CLEARANCE)) {
                return at;
            }
        }
    }
}
