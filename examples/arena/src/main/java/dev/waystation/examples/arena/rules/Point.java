package dev.waystation.examples.arena.rules;

/** A place on the field, or a direction. */
public record Point(float x, float y) {
    public static final Point ZERO = new Point(0, 0);

    public Point {
        if (!Float.isFinite(x) || !Float.isFinite(y)) {
            throw new IllegalArgumentException("(" + x + ", " + y + ") is not a point");
        }
    }

    public static Point polar(double radians, double length) {
        return new Point((float) Math.cos(radians), (float) Math.sin(radians)).times(length);
    }

    public Point plus(Point other) {
        return new Point(x + other.x, y + other.y);
    }

    public Point minus(Point other) {
        return new Point(x - other.x, y - other.y);
    }

    public Point times(double factor) {
        return new Point((float) (x * factor), (float) (y * factor));
    }

    public Point towards(Point other, double fraction) {
        return plus(other.minus(this).times(fraction));
    }

    public double distance(Point other) {
        return Math.hypot(x - other.x, y - other.y);
    }

    public double angle() {
        return Math.atan2(y, x);
    }
}
