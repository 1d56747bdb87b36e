package dev.waystation.examples.orbits.screen;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.concurrent.ThreadLocalRandom;

/** A ship seen from close by. */
final class Hull {
    /** From its middle to its docking port, in pixels. */
    static final double NOSE = 19;

    private static final Color METAL = new Color(0xE3E9F2);
    private static final Color SHADE = new Color(0x76839B);
    private static final Color CELLS = new Color(0x24468A);

    private Hull() {}

    /** With a heading of 0 its nose points up. */
    static void draw(Pen pen, double x, double y, double heading, Color trim) {
        AffineTransform before = pen.g.getTransform();
        pen.g.translate(x, y);
        pen.g.rotate(heading);
        pen.stroke(new Line2D.Double(-12, 5, 12, 5), SHADE, 1.5);
        for (int left : new int[] {-31, 10}) {
            pen.fill(Pen.box(left, 0, 21, 10, 1), CELLS);
            for (int cell = 0; cell < 3; cell++) {
                pen.stroke(Pen.box(left + 7 * cell, 0, 7, 10, 0), Pen.fade(trim, 0.75), 0.7);
            }
        }
        pen.fill(outline(-3, 13, 3, 13, 5, 19, -5, 19), SHADE);
        pen.fill(Pen.box(-3, -NOSE, 6, 5, 1), SHADE);
        pen.g.setPaint(new GradientPaint(-4, 0, METAL, 9, 0, SHADE));
        pen.g.fill(outline(-3.5, -15, 3.5, -15, 7, -6, 7, 14, -7, 14, -7, -6));
        pen.fill(Pen.box(-7, -5, 14, 5, 0), trim);
        pen.fill(Pen.circle(0, -10, 1.7), Pen.NIGHT);
        pen.g.setTransform(before);
    }

    static void drawFlame(Pen pen, double x, double y, double direction, double length) {
        float flicker = (float) (length * ThreadLocalRandom.current().nextDouble(0.85, 1.15));
        AffineTransform before = pen.g.getTransform();
        pen.g.translate(x, y);
        pen.g.rotate(direction);
        pen.g.setPaint(new GradientPaint(flicker / 3, 0, new Color(0xFFF4D6), flicker, 0, new Color(0x20FF5A1F, true)));
        pen.g.fill(outline(0, 0, flicker * 0.45, 4.5, flicker, 0, flicker * 0.45, -4.5));
        pen.g.setTransform(before);
    }

    private static Path2D outline(double... coordinates) {
        Path2D path = new Path2D.Double();
        path.moveTo(coordinates[0], coordinates[1]);
        for (int i = 2; i < coordinates.length; i += 2) {
            path.lineTo(coordinates[i], coordinates[i + 1]);
        }
        path.closePath();
        return path;
    }
}
