package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Flight;
import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.Motion;
import dev.waystation.relay.RosterEntry;
import java.awt.Color;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The instruments at the edges of the window. Each is given its top left corner. */
final class Panels {
    static final int WIDTH = 244;
    static final int CLOCK_HEIGHT = 112;
    static final int KEYS_HEIGHT = 40 + 21 * Keys.HELP.size();

    private static final int PAD = 16;
    private static final int PLAYER_HEIGHT = 42;

    private Panels() {}

    static void clock(Pen pen, Scene scene, double x, double y) {
        long seconds = Duration.between(Save.DAWN, scene.time()).toSeconds();
        double warp = scene.frame().ready() ? scene.frame().warp() : 0;
        boolean shared = !scene.frame().partners().isEmpty();
        pen.panel(x, y, WIDTH, CLOCK_HEIGHT);
        pen.text("DAY " + (seconds / 86_400 + 1), x + PAD, y + 24, Pen.LABEL, Pen.DIM);
        pen.textEndingAt(
                shared ? "SHARED CLOCK" : "YOUR OWN CLOCK",
                x + WIDTH - PAD,
                y + 24,
                Pen.LABEL,
                shared ? Pen.GOOD : Pen.DIM);
        pen.text(Units.clock(seconds), x + PAD, y + 54, Pen.LARGE, Pen.TEXT);
        double pitch = (WIDTH - 2.0 * PAD + 4) / Flight.WARPS.size();
        for (int rung = 0; rung < Flight.WARPS.size(); rung++) {
            double rate = Flight.WARPS.get(rung);
            Color colour = rate <= warp ? Pen.OWN : Pen.fade(rate <= scene.selectedWarp() ? Pen.OWN : Pen.DIM, 0.3);
            pen.fill(Pen.box(x + PAD + rung * pitch, y + 68, pitch - 4, 6, 6), colour);
        }
        row(pen, x, y + 96, "Warp", scene.paused() ? "paused" : Units.warp(warp), Pen.OWN);
    }

    static void ship(Pen pen, Scene scene, double x, double y) {
        Motion motion = scene.position().orElse(null);
        if (motion == null) {
            return;
        }
        Orbit orbit = Orbit.of(motion);
        String name = scene.craft().map(Craft::name).orElse("Riding").toUpperCase(Locale.ROOT);
        pen.panel(x, y, WIDTH, 144);
        pen.text(pen.shortened(name, Pen.LABEL, WIDTH - 2 * PAD), x + PAD, y + 24, Pen.LABEL, Pen.OWN);
        row(pen, x, y + 48, "Altitude", Units.distance(motion.r().length() - Planet.RADIUS), Pen.TEXT);
        row(pen, x, y + 68, "Speed", Units.speed(motion.v().length()), Pen.TEXT);
        row(
                pen,
                x,
                y + 88,
                "High point",
                Units.distance(orbit.apoapsis() - Planet.RADIUS),
                orbit.apoapsis() < Planet.CEILING ? Pen.TEXT : Pen.ALARM);
        row(
                pen,
                x,
                y + 108,
                "Low point",
                Units.distance(orbit.periapsis() - Planet.RADIUS),
                orbit.periapsis() > Planet.FLOOR ? Pen.TEXT : Pen.ALARM);
        row(pen, x, y + 128, "One orbit", Units.span(orbit.period()), Pen.TEXT);
    }

    /** As many players as fit. In a crowd the target comes first, and then those who are here. */
    static void roster(Pen pen, Scene scene, double x, double y, double room) {
        int fitting = Math.max(1, (int) (room - 42) / PLAYER_HEIGHT);
        boolean crowded = scene.roster().size() > fitting;
        List<RosterEntry> shown = scene.roster().stream()
                .sorted(Comparator.comparing((RosterEntry player) ->
                                crowded && !player.owner().equals(scene.target()))
                        .thenComparing(Scene.ROSTER_ORDER))
                .limit(fitting)
                .toList();
        pen.panel(x, y, WIDTH, 42 + (shown.isEmpty() ? 20 : PLAYER_HEIGHT * shown.size()));
        pen.text(
                crowded ? shown.size() + " OF " + scene.roster().size() + " PILOTS" : "PILOTS",
                x + PAD,
                y + 24,
                Pen.LABEL,
                Pen.DIM);
        pen.textEndingAt("CLOCK GAP", x + WIDTH - PAD, y + 24, Pen.LABEL, Pen.DIM);
        if (shown.isEmpty()) {
            pen.text("Nobody else yet", x + PAD, y + 48, Pen.BODY, Pen.DIM);
        }
        for (int i = 0; i < shown.size(); i++) {
            player(pen, scene, shown.get(i), x, y + 34 + PLAYER_HEIGHT * i);
        }
    }

    private static void player(Pen pen, Scene scene, RosterEntry player, double x, double y) {
        Color colour = Chart.colourOf(player.owner(), scene);
        if (player.owner().equals(scene.target())) {
            pen.fill(Pen.box(x + 6, y, WIDTH - 12, PLAYER_HEIGHT - 2, 10), Pen.fade(colour, 0.14));
        }
        pen.stroke(Pen.circle(x + PAD + 4, y + 13, 3.5), colour, 1.2);
        if (player.status() == Status.LIVE) {
            pen.fill(Pen.circle(x + PAD + 4, y + 13, 3.5), colour);
        }
        String gap = player.clockGap().isPresent() ? Units.gap(scene.secondsAhead(player.owner())) : "—";
        pen.textEndingAt(gap, x + WIDTH - PAD, y + 17, Pen.SMALL, Pen.TEXT);
        double room = WIDTH - 2 * PAD - 22 - pen.width(gap, Pen.SMALL);
        pen.text(pen.shortened(player.handle(), Pen.BOLD, room), x + PAD + 16, y + 17, Pen.BOLD, colour);
        String status = player.status().name().toLowerCase(Locale.ROOT);
        pen.text(status + whereabouts(scene, player), x + PAD + 16, y + 33, Pen.SMALL, Pen.DIM);
    }

    private static String whereabouts(Scene scene, RosterEntry player) {
        if (scene.guest().or(scene::carrier).filter(player::equals).isPresent()) {
            return " · docked with you";
        }
        return scene.position()
                .flatMap(own -> scene.ghostOf(player.owner())
                        .map(ghost -> ghost.motion().r().distanceTo(own.r())))
                .map(range -> " · " + Units.distance(range) + " from you")
                .orElse("");
    }

    static void keys(Pen pen, double x, double y) {
        pen.panel(x, y, WIDTH, KEYS_HEIGHT);
        pen.text("KEYS", x + PAD, y + 24, Pen.LABEL, Pen.DIM);
        double baseline = y + 45;
        for (Keys.Help help : Keys.HELP) {
            double left = x + PAD;
            for (String key : help.keys()) {
                left = keycap(pen, key, left, baseline) + 3;
            }
            pen.text(help.meaning(), x + PAD + 62, baseline, Pen.SMALL, Pen.fade(Pen.TEXT, 0.8));
            baseline += 21;
        }
    }

    /** Returns where it ends. */
    static double keycap(Pen pen, String key, double x, double baseline) {
        double width = keycapWidth(pen, key);
        pen.fill(Pen.box(x, baseline - 12.5, width, 17, 6), Pen.fade(Pen.DIM, 0.3));
        pen.textCentred(key, x + width / 2, baseline, Pen.LABEL, Pen.TEXT);
        return x + width;
    }

    static double keycapWidth(Pen pen, String key) {
        return Math.max(19, pen.width(key, Pen.LABEL) + 10);
    }

    static void row(Pen pen, double x, double baseline, String name, String value, Color colour) {
        pen.text(name, x + PAD, baseline, Pen.BODY, Pen.DIM);
        pen.textEndingAt(value, x + WIDTH - PAD, baseline, Pen.BODY, colour);
    }
}
