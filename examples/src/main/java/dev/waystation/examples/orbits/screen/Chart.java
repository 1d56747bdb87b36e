package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.Motion;
import dev.waystation.relay.RendezvousStatus;
import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One frame of the map: orbits, ships and their labels, around a planet at the origin. */
final class Chart {
    private static final int ARCS = 48;
    private static final int STEPS_PER_ARC = 4;
    /** In a crowd, only so many orbits are drawn beside the target's. */
    private static final int MAX_ORBITS = 8;

    private static final int LABEL_PLACES = 8;

    private final Pen pen;
    private final Scene scene;
    private final double pixelsPerMetre;
    private final double halfWidth;
    private final List<Rectangle2D> taken = new ArrayList<>();

    /** Labels stay within {@code halfWidth} of the planet, clear of the panels. */
    Chart(Pen pen, Scene scene, double pixelsPerMetre, double halfWidth) {
        this.halfWidth = halfWidth;
        this.pen = pen;
        this.scene = scene;
        this.pixelsPerMetre = pixelsPerMetre;
    }

    static Color colourOf(String owner, Scene scene) {
        return scene.player(owner)
                .map(player -> player.status() == Status.OFFLINE
                        ? Pen.DIM
                        : Pen.colour(scene.roster().indexOf(player)))
                .orElse(Pen.DIM);
    }

    void drawOrbits() {
        int drawn = 0;
        for (Ghost ghost : scene.ghosts()) {
            boolean targeted = ghost.owner().equals(scene.target());
            if (targeted || drawn++ < MAX_ORBITS) {
                trace(ghost.motion(), Pen.fade(colourOf(ghost.owner(), scene), targeted ? 0.9 : 0.5), 1.3);
            }
        }
        scene.position().ifPresent(motion -> trace(motion, Orbit.of(motion).isSafe() ? Pen.OWN : Pen.ALARM, 2));
    }

    void drawShips() {
        for (Ghost ghost : scene.ghosts()) {
            Color colour = colourOf(ghost.owner(), scene);
            Point2D at = onScreen(ghost.motion().r());
            if (ghost.owner().equals(scene.target())) {
                pen.stroke(Pen.circle(at.getX(), at.getY(), 15), Pen.fade(colour, 0.7), 1.2);
            }
            pen.glow(at.getX(), at.getY(), 20, Pen.fade(colour, 0.4));
            pen.fill(arrow(ghost.motion()), Pen.fade(Pen.NIGHT, 0.8));
            pen.stroke(arrow(ghost.motion()), colour, 1.6);
            taken.add(arrow(ghost.motion()).getBounds2D());
        }
        scene.craft().ifPresent(this::drawOwn);
        scene.position().ifPresent(this::markOrbit);
        for (Ghost ghost : scene.ghosts()) {
            String gap = Units.gap(scene.secondsAhead(ghost.owner()));
            String ship = pen.shortened(ghost.craft().name(), Pen.SMALL, 110);
            label(ghost.motion().r(), ghost.handle(), ship + " · " + gap, colourOf(ghost.owner(), scene));
        }
    }

    private void drawOwn(Craft craft) {
        Point2D at = onScreen(craft.motion().r());
        if (scene.burn().isLit()) {
            Vec3 thrust = scene.burn().deltaV();
            Hull.drawFlame(pen, at.getX(), at.getY(), Math.atan2(thrust.y(), -thrust.x()), 30);
        }
        pen.glow(at.getX(), at.getY(), 24, Pen.fade(Pen.OWN, 0.5));
        pen.fill(arrow(craft.motion()), Pen.OWN);
        taken.add(arrow(craft.motion()).getBounds2D());
        label(craft.motion().r(), "You", craft.name(), Pen.OWN);
    }

    /** The way ahead, fading with distance, as far as the ground or the ceiling. */
    private void trace(Motion motion, Color colour, double width) {
        Orbit orbit = Orbit.of(motion);
        double start = Math.atan2(motion.r().y(), motion.r().x());
        Point2D last = onScreen(motion.r());
        for (int arc = 0; arc < ARCS; arc++) {
            Path2D path = new Path2D.Double();
            path.moveTo(last.getX(), last.getY());
            boolean inFlight = true;
            for (int step = 1; step <= STEPS_PER_ARC && inFlight; step++) {
                double angle = start + orbit.sense() * 2 * Math.PI * (arc + (double) step / STEPS_PER_ARC) / ARCS;
                double radius = orbit.radiusAt(angle);
                inFlight = radius > Planet.RADIUS && radius < Planet.CEILING;
                last = onScreen(Math.min(radius, Planet.CEILING), angle);
                path.lineTo(last.getX(), last.getY());
            }
            pen.stroke(path, Pen.fade(colour, 1 - 0.82 * arc / ARCS), width);
            if (!inFlight) {
                return;
            }
        }
    }

    private void markOrbit(Motion motion) {
        Orbit orbit = Orbit.of(motion);
        if (orbit.eccentricity() > 0.01 && orbit.periapsis() > Planet.RADIUS) {
            mark(onScreen(orbit.periapsis(), orbit.periapsisAngle()), "low", Pen.fade(Pen.OWN, 0.85));
        }
        if (orbit.eccentricity() > 0.01 && orbit.apoapsis() < Planet.CEILING) {
            mark(onScreen(orbit.apoapsis(), orbit.periapsisAngle() + Math.PI), "high", Pen.fade(Pen.OWN, 0.85));
        }
        Optional<Instant> meeting = scene.arrival()
                .or(() -> Optional.ofNullable(scene.frame().rendezvous().arm())
                        .filter(arm -> !arm.terminal())
                        .map(RendezvousStatus.Arm::tau));
        meeting.ifPresent(time -> {
            double seconds = (double) Duration.between(scene.time(), time).toSeconds();
            Point2D at = onScreen(Planet.coast(motion, seconds).r());
            pen.stroke(Pen.circle(at.getX(), at.getY(), 7), Pen.GOOD, 1.4);
            pen.fill(Pen.circle(at.getX(), at.getY(), 2.5), Pen.GOOD);
            label(Planet.coast(motion, seconds).r(), "Rendezvous", "in " + Units.span(seconds), Pen.GOOD);
        });
    }

    private void mark(Point2D at, String name, Color colour) {
        double outward = 1 + 18 / at.distance(0, 0);
        pen.fill(Pen.circle(at.getX(), at.getY(), 3), colour);
        Rectangle2D box = new Rectangle2D.Double(at.getX() * outward - 14, at.getY() * outward - 7, 28, 14);
        if (taken.stream().noneMatch(box::intersects)) {
            taken.add(box);
            pen.textCentred(name, box.getCenterX(), box.getCenterY() + 4, Pen.SMALL, colour);
        }
    }

    /** Beside the ship, away from the planet if there is room. In a crowd, a label that finds none is left out. */
    private void label(Vec3 position, String title, String detail, Color colour) {
        Point2D at = onScreen(position);
        String name = pen.shortened(title, Pen.BOLD, 150);
        double width = Math.max(pen.width(name, Pen.BOLD), pen.width(detail, Pen.SMALL)) + 16;
        for (int place = 0; place < LABEL_PLACES; place++) {
            int side = (at.getX() < 0) == (place < LABEL_PLACES / 2) ? -1 : 1;
            int rise = (at.getY() < 0) == (place % 2 == 0) ? -1 : 1;
            double x = at.getX() + 24 * side;
            double y = at.getY() + (place % 4 < 2 ? 24 : 66) * rise;
            Rectangle2D box = new Rectangle2D.Double(side < 0 ? x - width : x, y - 19, width, 38);
            if (Math.max(-box.getMinX(), box.getMaxX()) < halfWidth
                    && taken.stream().noneMatch(box::intersects)) {
                taken.add(box);
                pen.stroke(
                        new Line2D.Double(at.getX() + 9 * side, at.getY() + 9 * rise, x, y), Pen.fade(colour, 0.5), 1);
                pen.fill(Pen.box(box.getX(), box.getY(), width, box.getHeight(), 10), Pen.fade(Pen.NIGHT, 0.8));
                pen.text(name, box.getX() + 8, box.getY() + 16, Pen.BOLD, colour);
                pen.text(detail, box.getX() + 8, box.getY() + 31, Pen.SMALL, Pen.fade(Pen.TEXT, 0.8));
                return;
            }
        }
    }

    private Path2D arrow(Motion motion) {
        Path2D arrow = new Path2D.Double();
        arrow.moveTo(10, 0);
        arrow.lineTo(-7, 6.5);
        arrow.lineTo(-3.5, 0);
        arrow.lineTo(-7, -6.5);
        arrow.closePath();
        Point2D at = onScreen(motion.r());
        AffineTransform where = AffineTransform.getTranslateInstance(at.getX(), at.getY());
        where.rotate(motion.v().x(), -motion.v().y());
        arrow.transform(where);
        return arrow;
    }

    private Point2D onScreen(double radius, double angle) {
        return onScreen(new Vec3(Math.cos(angle), Math.sin(angle), 0).times(radius));
    }

    private Point2D onScreen(Vec3 position) {
        return new Point2D.Double(position.x() * pixelsPerMetre, -position.y() * pixelsPerMetre);
    }
}
