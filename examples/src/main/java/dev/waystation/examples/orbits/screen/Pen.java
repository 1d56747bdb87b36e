package dev.waystation.examples.orbits.screen;

import dev.waystation.protocol.Printable;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RadialGradientPaint;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;

/** The game's colours and type, and the few strokes that everything is drawn with. */
final class Pen {
    static final Color TEXT = new Color(0xE6EDF7);
    static final Color DIM = new Color(0x8C9BB5);
    static final Color OWN = new Color(0xFFC15E);
    static final Color GOOD = new Color(0x7BE3A4);
    static final Color ALARM = new Color(0xFF7B72);
    static final Color NIGHT = new Color(0x0B1222);

    static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    static final Font LABEL = SMALL.deriveFont(Font.BOLD, 10f);
    static final Font BODY = SMALL.deriveFont(13f);
    static final Font BOLD = BODY.deriveFont(Font.BOLD);
    static final Font LARGE = SMALL.deriveFont(24f);

    private static final int[] OTHERS = {0x5CD6F5, 0xF58AC8, 0x9EE56B, 0xB69CFF, 0x5EEAC4, 0xFF9481, 0x85ADFF};

    final Graphics2D g;

    Pen(Graphics2D g) {
        this.g = g;
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    }

    /** The colour of the player at this place in the roster. */
    static Color colour(int place) {
        return new Color(OTHERS[Math.floorMod(place, OTHERS.length)]);
    }

    static Color fade(Color colour, double opacity) {
        int alpha = (int) (colour.getAlpha() * Math.max(0, Math.min(1, opacity)));
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
    }

    static Shape circle(double x, double y, double radius) {
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    static Shape box(double x, double y, double width, double height, double rounding) {
        return new RoundRectangle2D.Double(x, y, width, height, rounding, rounding);
    }

    void fill(Shape shape, Color colour) {
        g.setColor(colour);
        g.fill(shape);
    }

    void stroke(Shape shape, Color colour, double width) {
        g.setColor(colour);
        g.setStroke(new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
        g.draw(shape);
    }

    void glow(double x, double y, double radius, Color colour) {
        g.setPaint(new RadialGradientPaint((float) x, (float) y, (float) radius, new float[] {0, 0.4f, 1}, new Color[] {
            colour, fade(colour, 0.35), fade(colour, 0)
        }));
        g.fill(circle(x, y, radius));
    }

    void panel(double x, double y, double width, double height) {
        Shape box = box(x, y, width, height, 14);
        fill(box, fade(NIGHT, 0.82));
        stroke(box, fade(DIM, 0.22), 1);
    }

    /** Returns where the text ends. Names come from other players, so all text is escaped. */
    double text(String text, double x, double y, Font font, Color colour) {
        g.setFont(font);
        g.setColor(colour);
        g.drawString(Printable.escape(text), (float) x, (float) y);
        return x + width(text, font);
    }

    void textEndingAt(String text, double x, double y, Font font, Color colour) {
        text(text, x - width(text, font), y, font, colour);
    }

    void textCentred(String text, double x, double y, Font font, Color colour) {
        text(text, x - width(text, font) / 2, y, font, colour);
    }

    double width(String text, Font font) {
        return g.getFontMetrics(font).stringWidth(Printable.escape(text));
    }

    List<String> wrapped(String text, Font font, double room) {
        List<String> lines = new ArrayList<>();
        for (String word : text.split(" ", -1)) {
            int last = lines.size() - 1;
            if (last >= 0 && width(lines.get(last) + " " + word, font) <= room) {
                lines.set(last, lines.get(last) + " " + word);
            } else {
                lines.add(shortened(word, font, room));
            }
        }
        return lines;
    }

    String shortened(String text, Font font, double room) {
        double width = width(text, font);
        if (width <= room) {
            return text;
        }
        int kept = Math.max(0, (int) (text.codePointCount(0, text.length()) * room / width) - 2);
        return text.substring(0, text.offsetByCodePoints(0, kept)) + "…";
    }
}
