package dev.waystation.examples.arena.rules;

import java.util.List;

/** The walled field, with its origin in the middle. */
public final class Field {
    public static final float HALF_WIDTH = 490;
    public static final float HALF_HEIGHT = 330;
    public static final float BUMPER_RADIUS = 36;
    public static final float GOAL_RADIUS = 58;

    public static final List<Point> BUMPERS =
            List.of(new Point(-235, 135), new Point(235, 135), new Point(-235, -135), new Point(235, -135));

    /** The places that the goal visits, in order. */
    static final List<Point> GOALS =
            List.of(Point.ZERO, new Point(-385, 0), new Point(0, 235), new Point(385, 0), new Point(0, -235));

    private Field() {}

    static Point inside(Point at, float margin) {
        return new Point(
                Math.max(margin - HALF_WIDTH, Math.min(HALF_WIDTH - margin, at.x())),
                Math.max(margin - HALF_HEIGHT, Math.min(HALF_HEIGHT - margin, at.y())));
    }
}
