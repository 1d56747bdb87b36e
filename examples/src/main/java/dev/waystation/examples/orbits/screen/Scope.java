package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Motion;
import dev.waystation.relay.RosterEntry;
import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Optional;

/** The view from close by, for docking. Ahead is up, so the four thrust keys push the way that they point. */
final class Scope {
    static final int HEIGHT = 306;

    private static final int RADIUS = 106;
    private static final double[] RINGS = {50, 1_000, 35_000};

    private final Pen pen;
    private final Scene scene;
    private final Motion own;
    private final double x;
    private final double y;

    private Scope(Pen pen, Scene scene, Motion own, double x, double y) {
        this.pen = pen;
        this.scene = scene;
        this.own = own;
        this.x = x;
        this.y = y;
    }

    /** Draws nothing unless there is something near to see. */
    static void draw(Pen pen, Scene scene, double left, double top) {
        Optional<RosterEntry> partner = scene.guest().or(scene::carrier);
        Motion own = scene.position().orElse(null);
        if (own == null || !(partner.isPresent() || scene.isTargetNear())) {
            return;
        }
        pen.panel(left, top, Panels.WIDTH, HEIGHT);
        pen.text(partner.isPresent() ? "DOCKED" : "APPROACH", left + 16, top + 24, Pen.LABEL, Pen.DIM);
        Scope scope = new Scope(pen, scene, own, left + Panels.WIDTH / 2.0, top + 36 + RADIUS);
        pen.fill(Pen.circle(scope.x, scope.y, RADIUS), new Color(0x060B18));
        pen.glow(scope.x, scope.y, RADIUS, new Color(0x40306AB0, true));
        pen.stroke(Pen.circle(scope.x, scope.y, RADIUS), Pen.fade(Pen.DIM, 0.4), 1);
        partner.ifPresentOrElse(
                scope::drawStack, () -> scene.ghostOf(scene.target()).ifPresent(scope::drawApproach));
    }

    private void drawStack(RosterEntry partner) {
        AffineTransform before = pen.g.getTransform();
        pen.g.translate(x, y);
        pen.g.scale(2, 2);
        boolean flying = scene.guest().isPresent();
        Color theirs = Chart.colourOf(partner.owner(), scene);
        drawFlame(0, Hull.NOSE + 8, 26);
        Hull.draw(pen, 0, Hull.NOSE, 0, flying ? Pen.OWN : theirs);
        Hull.draw(pen, 0, -Hull.NOSE, Math.PI, flying ? theirs : Pen.OWN);
        pen.g.setTransform(before);
        String handle = pen.shortened(partner.handle(), Pen.BODY, 120);
        row(0, "At the controls", flying ? "You" : handle, flying ? Pen.OWN : theirs);
        row(1, "Riding", flying ? handle : "You", flying ? theirs : Pen.OWN);
    }

    private void drawApproach(Ghost target) {
        double range = target.motion().r().distanceTo(own.r());
        double drift = target.motion().v().distanceTo(own.v());
        Color colour = Chart.colourOf(target.owner(), scene);
        Point2D at = toward(target.motion().r().plus(own.r().times(-1)), pixelsFor(range));
        double bearing = Math.atan2(at.getX(), -at.getY());
        drawRings(at.getY() > 0 ? -1 : 1);
        // The way that the player drifts. Point it at the target to close, and shrink it to nothing to dock.
        Point2D way = toward(own.v().plus(target.motion().v().times(-1)), Math.min(RADIUS, 9 * Math.log1p(drift * 20)));
        drawFlame(x, y, 42);
        Hull.draw(pen, x + at.getX(), y + at.getY(), bearing + Math.PI, colour);
        Hull.draw(pen, x, y, bearing, Pen.OWN);
        pen.stroke(new Line2D.Double(x, y, x + way.getX(), y + way.getY()), Pen.GOOD, 1.5);
        pen.fill(Pen.circle(x + way.getX(), y + way.getY(), 2.5), Pen.GOOD);
        row(0, "Range", Units.distance(range), range <= 50 ? Pen.GOOD : Pen.TEXT);
        row(1, "Drift", Units.speed(drift), drift <= 0.1 ? Pen.GOOD : Pen.TEXT);
    }

    private void drawRings(int labelSide) {
        for (double metres : RINGS) {
            double baseline = y + 4 + labelSide * (pixelsFor(metres) + 8);
            pen.stroke(Pen.circle(x, y, pixelsFor(metres)), Pen.fade(Pen.DIM, 0.25), 1);
            pen.textCentred(Units.distance(metres).replace(".0", ""), x, baseline, Pen.SMALL, Pen.fade(Pen.DIM, 0.8));
        }
    }

    private void drawFlame(double fromX, double fromY, double length) {
        if (scene.burn().isLit()) {
            Point2D exhaust = toward(scene.burn().deltaV(), -1);
            Hull.drawFlame(pen, fromX, fromY, Math.atan2(exhaust.getY(), exhaust.getX()), length);
        }
    }

    /** Logarithmic, with the noses touching at about the range of contact. */
    private static double pixelsFor(double metres) {
        return metres < 35 ? 2 * Hull.NOSE * metres / 35 : 2 * Hull.NOSE + 7.2 * Math.log(metres / 35);
    }

    private Point2D toward(Vec3 direction, double pixels) {
        double angle = Math.atan2(direction.cross(own.v()).z(), direction.dot(own.v()));
        return new Point2D.Double(pixels * Math.sin(angle), -pixels * Math.cos(angle));
    }

    private void row(int index, String name, String value, Color colour) {
        Panels.row(pen, x - Panels.WIDTH / 2.0, y + RADIUS + 23 + 20 * index, name, value, colour);
    }
}
