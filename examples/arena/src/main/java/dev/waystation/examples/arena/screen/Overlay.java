package dev.waystation.examples.arena.screen;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.waystation.examples.arena.rules.Match;
import dev.waystation.examples.arena.rules.Pilot;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.examples.arena.rules.World;
import dev.waystation.router.client.LinkQuality;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Draws the timer, the scores, the lobby and the link's quality. */
final class Overlay {
    private static final float LEFT = 520;
    private static final float RIGHT = 745;
    private static final String RULES = """
            Gather gems, and bring them to the green ring.
            A load pays 1 + 2 + 3 + 4, and 5 for each gem after that.
            Dash through a rival to steal all that they carry.

            Arrows or WASD to fly, Space to dash""";

    private Overlay() {}

    static void draw(Pen pen, World world, Session<?> session) {
        Match match = world.match();
        boolean over = match.isOver(world.now());
        int left = (int) Math.ceil(over ? Match.SECONDS : Math.min(Match.SECONDS, match.secondsLeft(world.now())));
        Color clock = over ? Pen.DIM : match.paysDouble(world.now()) ? Pen.RED : Pen.TEXT;
        pen.headline(
                String.format(Locale.ROOT, "%d:%02d", left / 60, left % 60),
                new Point((LEFT + RIGHT) / 2, 300),
                44,
                clock);
        LinkQuality link = session.linkQuality();
        scores(pen, world, link);
        link(pen, link, session);

        Optional<String> ended = session.closed().result().map(reason -> "The game has ended: " + reason);
        if (ended.isPresent()) {
            card(pen, "", ended.get(), "Press Esc to quit");
        } else if (over) {
            card(pen, result(world), RULES, prompt(world, session.self()));
        } else if (world.now() < match.start()) {
            pen.headline(
                    Integer.toString((int) Math.ceil(match.start() - world.now())), new Point(0, 150), 110, Pen.TEXT);
        }
    }

    private static void scores(Pen pen, World world, LinkQuality link) {
        float y = 230;
        for (Pilot pilot : world.ranking()) {
            Color colour = Pen.colour(pilot);
            pen.box(LEFT, y - 22, RIGHT - LEFT, 44, Pen.fade(colour, 0.1));
            pen.box(LEFT, y - 22, 4, 44, colour);
            pen.text(Pen.name(pilot), LEFT + 14, y + 9, Align.left, colour);
            pen.text(pilot.away() ? "away" : roundTrip(link, pilot.id()), LEFT + 14, y - 10, Align.left, Pen.DIM);
            if (pilot.ready()) {
                pen.text("ready", LEFT + 90, y - 10, Align.left, Pen.GREEN);
            }
            String score = Integer.toString(world.score(pilot.id()));
            pen.headline(score, new Point(RIGHT - 12 - score.length() * 8.5f, y), 20, Pen.TEXT);
            y -= 50;
        }
    }

    private static void link(Pen pen, LinkQuality link, Session<?> session) {
        boolean down = session.isInterrupted() || link.silence().toMillis() > 1000;
        int bars = down
                ? 0
                : link.loss() > 0.1 || link.jitter().toMillis() > 60
                        ? 1
                        : link.loss() > 0.02 || link.jitter().toMillis() > 25 ? 2 : 3;
        Color colour = bars == 3 ? Pen.GREEN : bars == 2 ? Pen.GOLD : Pen.RED;
        for (int i = 0; i < 3; i++) {
            pen.box(LEFT + 8 * i, -240, 5, 6 + 5 * i, Pen.fade(colour, i < bars ? 1 : 0.25));
        }
        String path = link.path() == LinkQuality.Path.UDP ? "UDP" : "TCP";
        pen.text(down ? "No connection" : path, LEFT + 32, -234, Align.left, colour);
        long watching = session.members().stream().filter(Member::isSpectator).count();
        pen.text(watching > 0 ? watching + " watching" : "", RIGHT, -185, Align.right, Pen.DIM);
        pen.text("Round trip\nJitter\nLoss\nSilence", LEFT, -266, Align.left, Pen.DIM);
        String figures = String.join(
                "\n",
                session.roundTrip().map(Overlay::millis).orElse("-"),
                millis(link.jitter()),
                Math.round(100 * link.loss()) + "%",
                millis(link.silence()));
        pen.text(figures, RIGHT, -266, Align.right, Pen.TEXT);
    }

    private static void card(Pen pen, String result, String body, String prompt) {
        pen.box(-300, -150, 600, 310, Pen.fade(Pen.DARK, 0.82));
        pen.headline("ARENA", new Point(0, 100), 56, Pen.GOLD);
        pen.text(result, 0, 40, Align.center, Pen.GOLD);
        pen.text(body, 0, 5, Align.center, Pen.TEXT);
        pen.text(prompt, 0, -115, Align.center, Pen.GREEN);
    }

    private static String result(World world) {
        int best = world.pilots().stream()
                .mapToInt(pilot -> world.score(pilot.id()))
                .max()
                .orElse(0);
        List<String> winners = world.pilots().stream()
                .filter(pilot -> world.score(pilot.id()) == best)
                .map(Pen::name)
                .toList();
        return best == 0 ? "" : String.join(" and ", winners) + " won with " + best;
    }

    private static String prompt(World world, Member self) {
        if (self.isSpectator()) {
            return "You are watching";
        } else if (world.pilots().stream().noneMatch(pilot -> pilot.id() == self.id() && pilot.ready())) {
            return "Press Enter when you are ready";
        }
        return world.pilots().size() < World.MIN_PLAYERS
                ? "Waiting for a second player"
                : "Waiting until all are ready";
    }

    private static String roundTrip(LinkQuality link, int member) {
        return Optional.ofNullable(link.roundTrips().get(member))
                .map(Overlay::millis)
                .orElse("-");
    }

    private static String millis(Duration time) {
        return time.toMillis() + " ms";
    }
}
