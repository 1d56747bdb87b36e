package dev.waystation.examples.orbits.screen;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.relay.Ghost;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.datatransfer.StringSelection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;

/** Lays out the latest scene. For Swing's thread only. */
final class View extends JComponent {
    private static final int MARGIN = 18;
    private static final int GAP = 10;
    private static final int MAX_NOTICES = 4;
    private static final double NOTICE_SECONDS = 5;
    private static final double CAMERA_SECONDS = 0.3;

    private record Notice(String text, long postedNanos) {}

    private final Scenery scenery = new Scenery();
    private final Deque<Notice> notices = new ArrayDeque<>();
    private final String invite;
    private @Nullable Scene scene;
    private Optional<String> trouble = Optional.empty();
    private boolean help = true;
    private int zoomSteps;
    private double metresShown = 6 * Planet.RADIUS;
    private long paintedNanos = System.nanoTime();

    View(String invite) {
        this.invite = invite;
        setPreferredSize(new Dimension(1280, 760));
        setOpaque(true);
        setFocusable(true);
        setFocusTraversalKeysEnabled(false);
    }

    void show(Scene latest, Optional<String> linkTrouble) {
        scene = latest;
        trouble = latest.ending().or(() -> linkTrouble);
        latest.news().forEach(this::post);
        repaint();
    }

    void zoom(int steps) {
        zoomSteps = Math.max(-12, Math.min(4, zoomSteps + steps));
    }

    void toggleHelp() {
        help = !help;
    }

    void copyInvite() {
        if (!invite.isEmpty()) {
            getToolkit().getSystemClipboard().setContents(new StringSelection(invite), null);
        }
        post(
                invite.isEmpty()
                        ? "This world is yours alone. Start with --host to invite others."
                        : "The invite is on the clipboard.");
    }

    private void post(String text) {
        notices.removeIf(notice -> notice.text.equals(text));
        notices.addLast(new Notice(text, System.nanoTime()));
        if (notices.size() > MAX_NOTICES) {
            notices.removeFirst();
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Pen pen = new Pen((Graphics2D) graphics.create());
        scenery.drawSky(pen, getWidth(), getHeight());
        Scene shown = scene;
        if (shown != null) {
            drawMap(pen, shown);
            drawPanels(pen, shown);
            drawMessages(pen, shown);
        }
        pen.g.dispose();
        getToolkit().sync();
    }

    private void drawMap(Pen pen, Scene shown) {
        moveCamera(shown);
        double pixelsPerMetre = (Math.min(getWidth() - 2 * Panels.WIDTH, getHeight()) / 2.0 - 72) / metresShown;
        double x = getWidth() / 2.0;
        double y = getHeight() / 2.0 - 12;
        pen.g.translate(x, y);
        Chart chart = new Chart(pen, shown, pixelsPerMetre, x - MARGIN - Panels.WIDTH);
        chart.drawOrbits();
        scenery.drawPlanet(
                pen, 0, 0, Planet.RADIUS * pixelsPerMetre, shown.time().toEpochMilli() / 1e3);
        chart.drawShips();
        pen.g.translate(-x, -y);
    }

    /** Eases toward a scale that shows the whole of the player's orbit and of the target's. */
    private void moveCamera(Scene shown) {
        double widest = Stream.concat(
                        shown.position().stream(), shown.ghostOf(shown.target()).map(Ghost::motion).stream())
                .mapToDouble(motion ->
                        Math.min(Orbit.of(motion).apoapsis(), 3 * motion.r().length()))
                .reduce(2.3 * Planet.RADIUS, Math::max);
        long now = System.nanoTime();
        double share = 1 - Math.exp((paintedNanos - now) / 1e9 / CAMERA_SECONDS);
        metresShown *= Math.pow(widest / Math.pow(1.25, zoomSteps) / metresShown, share);
        paintedNanos = now;
    }

    private void drawPanels(Pen pen, Scene shown) {
        int right = getWidth() - MARGIN - Panels.WIDTH;
        int bottom = getHeight() - MARGIN;
        Panels.clock(pen, shown, MARGIN, MARGIN);
        Panels.ship(pen, shown, MARGIN, MARGIN + Panels.CLOCK_HEIGHT + GAP);
        Panels.roster(pen, shown, right, MARGIN, bottom - Scope.HEIGHT - GAP - MARGIN);
        Scope.draw(pen, shown, right, bottom - Scope.HEIGHT);
        if (help) {
            Panels.keys(pen, MARGIN, bottom - Panels.KEYS_HEIGHT);
        } else {
            pen.text("Keys", Panels.keycap(pen, "H", MARGIN, bottom - 4) + 8, bottom - 4, Pen.SMALL, Pen.DIM);
        }
    }

    private void drawMessages(Pen pen, Scene shown) {
        double y = MARGIN;
        for (Notice notice : notices) {
            double secondsLeft = NOTICE_SECONDS - (System.nanoTime() - notice.postedNanos) / 1e9;
            if (secondsLeft > 0) {
                y = banner(pen, notice.text, y, Pen.TEXT, 2 * secondsLeft) + 6;
            }
        }
        if (trouble.isPresent() || !shown.frame().ready()) {
            banner(
                    pen,
                    trouble.orElse("Joining…"),
                    getHeight() / 2.0 - 28,
                    trouble.isPresent() ? Pen.ALARM : Pen.TEXT,
                    1);
        } else {
            drawAdvice(pen, Advice.on(shown).split("[\\[\\]]", -1));
        }
    }

    /** Wraps the words to the room between the panels, and returns where the banner ends. */
    private double banner(Pen pen, String text, double y, Color colour, double opacity) {
        List<String> lines = pen.wrapped(text, Pen.BODY, getWidth() - 2.0 * (Panels.WIDTH + MARGIN + GAP + 16));
        double width = lines.stream()
                        .mapToDouble(line -> pen.width(line, Pen.BODY))
                        .max()
                        .orElse(0)
                + 32;
        double height = 12 + 18.0 * lines.size();
        pen.fill(
                Pen.box((getWidth() - width) / 2, y, width, height, 30),
                Pen.fade(new Color(0xF01B2946, true), opacity));
        for (int i = 0; i < lines.size(); i++) {
            pen.textCentred(lines.get(i), getWidth() / 2.0, y + 20 + 18 * i, Pen.BODY, Pen.fade(colour, opacity));
        }
        return y + height;
    }

    /** Every second piece is a key. */
    private void drawAdvice(Pen pen, String[] pieces) {
        double width = 0;
        for (int i = 0; i < pieces.length; i++) {
            width += i % 2 == 0 ? pen.width(pieces[i], Pen.BODY) : Panels.keycapWidth(pen, pieces[i]);
        }
        double x = (getWidth() - width) / 2;
        double baseline = getHeight() - MARGIN - 13;
        pen.panel(x - 18, baseline - 23, width + 36, 36);
        for (int i = 0; i < pieces.length; i++) {
            x = i % 2 == 0
                    ? pen.text(pieces[i], x, baseline, Pen.BODY, Pen.TEXT)
                    : Panels.keycap(pen, pieces[i], x, baseline - 1);
        }
    }
}
