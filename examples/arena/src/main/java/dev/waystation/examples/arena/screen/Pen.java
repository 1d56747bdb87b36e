package dev.waystation.examples.arena.screen;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.waystation.examples.arena.rules.Pilot;
import dev.waystation.examples.arena.rules.Point;
import dev.waystation.protocol.Printable;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Draws smooth shapes from two small textures that it computes, and text in libGDX's built-in font. */
final class Pen {
    static final Color TEXT = Color.valueOf("dfe7ff");
    static final Color DIM = Color.valueOf("7f8bb8");
    static final Color GOLD = Color.valueOf("ffd45e");
    static final Color GREEN = Color.valueOf("5ef2b0");
    static final Color RED = Color.valueOf("ff6b7d");
    static final Color DARK = Color.valueOf("080b1c");

    private static final int TEXELS = 64;

    /** The built-in font blurs when it is large. These letters are strokes between the keys of a number pad. */
    private static final Map<Character, String> STROKES = Map.ofEntries(
            Map.entry('0', "179319"),
            Map.entry('1', "782 13"),
            Map.entry('2', "796413"),
            Map.entry('3', "7931 56"),
            Map.entry('4', "746 93"),
            Map.entry('5', "974631"),
            Map.entry('6', "971364"),
            Map.entry('7', "793"),
            Map.entry('8', "17931 46"),
            Map.entry('9', "647931"),
            Map.entry('A', "14863 46"),
            Map.entry('R', "17964 53"),
            Map.entry('E', "9713 45"),
            Map.entry('N', "1739"));

    final SpriteBatch batch = new SpriteBatch();

    private final BitmapFont font = new BitmapFont();
    private final Texture disc = round(radius -> (1 - radius) * 12);
    private final Texture glow = round(radius -> Math.pow(Math.max(0, 1 - radius), 2.5));
    private final TextureRegion stroke = new TextureRegion(disc, TEXELS / 2, 0, 1, TEXELS);
    private final TextureRegion solid = new TextureRegion(disc, TEXELS / 2, TEXELS / 2, 1, 1);

    Pen() {
        font.getRegion().getTexture().setFilter(TextureFilter.Linear, TextureFilter.Linear);
        font.getData().missingGlyph = font.getData().getGlyph('?');
    }

    /** The golden angle keeps the hues of neighbouring ids apart. */
    static Color colour(Pilot pilot) {
        return new Color(0, 0, 0, pilot.away() ? 0.35f : 1)
                .fromHsv(Math.floorMod(pilot.id() * 137 + 55, 360), 0.52f, 1);
    }

    static String name(Pilot pilot) {
        String name = Printable.escape(pilot.name());
        return name.length() > 14 ? name.substring(0, 12) + "..." : name;
    }

    static Color fade(Color colour, double opacity) {
        return new Color(colour).mul(1, 1, 1, (float) opacity);
    }

    void box(float x, float y, float width, float height, Color colour) {
        batch.setColor(colour);
        batch.draw(solid, x, y, width, height);
    }

    void disc(Point at, float radius, Color colour) {
        batch.setColor(colour);
        batch.draw(disc, at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    }

    void glow(Point at, float radius, Color colour) {
        batch.setColor(colour);
        batch.draw(glow, at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    }

    void line(Point from, Point to, float width, Color colour) {
        float degrees = (float) Math.toDegrees(to.minus(from).angle());
        batch.setColor(colour);
        batch.draw(
                stroke, from.x(), from.y() - width / 2, 0, width / 2, (float) from.distance(to), width, 1, 1, degrees);
    }

    /** A share of a circle, clockwise from the top. */
    void arc(Point centre, float radius, double share, float width, Color colour) {
        double step = -2 * Math.PI * share / 40;
        for (int i = 0; i < 40; i++) {
            double angle = Math.PI / 2 + i * step;
            line(
                    centre.plus(Point.polar(angle, radius)),
                    centre.plus(Point.polar(angle + step, radius)),
                    width,
                    colour);
        }
    }

    /** The alignment is one of libGDX's {@code Align}. */
    void text(String text, float x, float y, int alignment, Color colour) {
        font.setColor(colour);
        font.draw(batch, text, x, y + font.getCapHeight() / 2, 0, alignment, false);
    }

    /** Digits, colons and the letters of the game's name, around a centre. */
    void headline(String text, Point centre, float height, Color colour) {
        float width = height / 8;
        for (int i = 0; i < text.length(); i++) {
            Point middle = centre.plus(new Point((i - (text.length() - 1) / 2f) * height * 0.85f, 0));
            if (text.charAt(i) == ':') {
                disc(middle.plus(new Point(0, height / 4)), width * 0.7f, colour);
                disc(middle.plus(new Point(0, -height / 4)), width * 0.7f, colour);
            }
            String keys = STROKES.getOrDefault(text.charAt(i), "");
            for (int k = 1; k < keys.length(); k++) {
                if (keys.charAt(k - 1) != ' ' && keys.charAt(k) != ' ') {
                    Point from = middle.plus(key(keys.charAt(k - 1)).times(height));
                    Point to = middle.plus(key(keys.charAt(k)).times(height));
                    line(from, to, width, colour);
                    disc(from, width / 2, colour);
                    disc(to, width / 2, colour);
                }
            }
        }
    }

    private static Point key(char digit) {
        int column = (digit - '1') % 3;
        int row = (digit - '1') / 3;
        return new Point((column - 1) * 0.28f, (row - 1) * 0.5f);
    }

    private static Texture round(DoubleUnaryOperator opacityAtRadius) {
        Pixmap pixels = new Pixmap(TEXELS, TEXELS, Pixmap.Format.RGBA8888);
        pixels.setBlending(Pixmap.Blending.None);
        for (int y = 0; y < TEXELS; y++) {
            for (int x = 0; x < TEXELS; x++) {
                double radius = Math.hypot((2.0 * x + 1) / TEXELS - 1, (2.0 * y + 1) / TEXELS - 1);
                pixels.drawPixel(x, y, Color.rgba8888(fade(Color.WHITE, opacityAtRadius.applyAsDouble(radius))));
            }
        }
        Texture texture = new Texture(pixels, true);
        texture.setFilter(TextureFilter.MipMapLinearNearest, TextureFilter.Linear);
        pixels.dispose();
        return texture;
    }
}
