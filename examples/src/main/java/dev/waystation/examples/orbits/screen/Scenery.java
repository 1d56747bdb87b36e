package dev.waystation.examples.orbits.screen;

import static dev.waystation.examples.orbits.screen.Noise.blend;
import static dev.waystation.examples.orbits.screen.Noise.ramp;

import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.Random;

/** The stars and the planet, painted once from noise and then only placed. */
final class Scenery {
    private static final int PLANET_PIXELS = 640;
    /** The planet's pictures reach this many radii from its centre, to leave room for the air. */
    private static final double REACH = 1.25;

    private static final double SECONDS_PER_TURN = 6 * 3_600;
    private static final int AIR = 0x6DB8FF;
    private static final int NEBULA_COARSENESS = 6;

    /** A colour, as {@code 0xAARRGGBB}, for each point of a picture; the planet's radius is 1. */
    private interface Shader {
        int at(double x, double y, double radius);
    }

    private final BufferedImage ground = paint(Scenery::ground);
    private final BufferedImage light = paint(Scenery::light);
    private BufferedImage sky = sky(1, 1);

    void drawSky(Pen pen, int width, int height) {
        if (sky.getWidth() != width || sky.getHeight() != height) {
            sky = sky(width, height);
        }
        pen.g.drawImage(sky, 0, 0, null);
    }

    void drawPlanet(Pen pen, double x, double y, double radius, double seconds) {
        place(pen, ground, x, y, radius, -2 * Math.PI * seconds / SECONDS_PER_TURN);
        place(pen, light, x, y, radius, 0);
    }

    private static void place(Pen pen, BufferedImage picture, double x, double y, double radius, double turn) {
        AffineTransform where = AffineTransform.getTranslateInstance(x, y);
        where.rotate(turn);
        where.scale(2 * REACH * radius / PLANET_PIXELS, 2 * REACH * radius / PLANET_PIXELS);
        where.translate(-PLANET_PIXELS / 2.0, -PLANET_PIXELS / 2.0);
        pen.g.drawImage(picture, where, null);
    }

    private static int ground(double x, double y, double radius) {
        if (radius >= 1) {
            return 0;
        }
        // Features crowd toward the rim, as on a ball.
        double bulge = 2 / (1 + Math.sqrt(1 - radius * radius));
        double u = x * bulge;
        double v = y * bulge;
        double height = Noise.at(1.9 * u + 31, 1.9 * v + 4, 6);
        int sea = blend(blend(0x0E3470, 0x175A9E, ramp(0.3, 0.49, height)), 0x3AA6C2, ramp(0.48, 0.53, height));
        int plain = blend(0x3F8A4F, 0xC4AE72, ramp(0.45, 0.7, Noise.at(2.5 * u - 12, 2.5 * v + 50, 4)));
        int land = blend(blend(0xCFC590, plain, ramp(0.525, 0.545, height)), 0x2F5A3C, 0.7 * ramp(0.6, 0.75, height));
        double swirl = 1.6 * Noise.at(2 * u + 70, 2 * v, 3);
        double cloud = ramp(0.53, 0.76, Noise.at(2.4 * u + swirl, 4.5 * v - swirl + 90, 5));
        return translucent(
                blend(blend(sea, land, ramp(0.522, 0.528, height)), 0xFFFFFF, 0.9 * cloud), ramp(1, 0.99, radius));
    }

    /** Night on the side away from the sun, and the air that glows on the other. */
    private static int light(double x, double y, double radius) {
        double sun = -0.74 * x - 0.48 * y + 0.47 * Math.sqrt(Math.max(0, 1 - radius * radius));
        double lit = 0.14 + 0.86 * ramp(-0.45, 0.55, sun);
        if (radius >= 1) {
            return translucent(AIR, 0.8 * lit * Math.exp(-20 * (radius - 1)) * ramp(REACH, 1.1, radius));
        }
        double night = 0.93 * ramp(0.75, -0.25, sun);
        double haze = 0.8 * lit * Math.pow(radius, 12);
        double cover = haze + night * (1 - haze);
        return translucent(blend(0x030714, AIR, cover == 0 ? 0 : haze / cover), cover);
    }

    private static int translucent(int colour, double opacity) {
        return (int) (255 * opacity) << 24 | colour;
    }

    private static BufferedImage paint(Shader shader) {
        BufferedImage picture = new BufferedImage(PLANET_PIXELS, PLANET_PIXELS, BufferedImage.TYPE_INT_ARGB_PRE);
        for (int row = 0; row < PLANET_PIXELS; row++) {
            for (int column = 0; column < PLANET_PIXELS; column++) {
                double x = REACH * ((2 * column + 1.0) / PLANET_PIXELS - 1);
                double y = REACH * ((2 * row + 1.0) / PLANET_PIXELS - 1);
                picture.setRGB(column, row, shader.at(x, y, Math.sqrt(x * x + y * y)));
            }
        }
        return picture;
    }

    private static BufferedImage sky(int width, int height) {
        BufferedImage nebula = new BufferedImage(
                width / NEBULA_COARSENESS + 1, height / NEBULA_COARSENESS + 1, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < nebula.getHeight(); y++) {
            for (int x = 0; x < nebula.getWidth(); x++) {
                int tint = blend(0x0F2344, 0x24153F, ramp(0.35, 0.65, Noise.at(x / 90.0 + 8, y / 90.0, 2)));
                nebula.setRGB(x, y, blend(0x04060E, tint, ramp(0.3, 0.9, Noise.at(x / 55.0, y / 55.0 + 3, 5))));
            }
        }
        BufferedImage sky = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Pen pen = new Pen(sky.createGraphics());
        pen.g.drawImage(nebula, 0, 0, width, height, null);
        Random random = new Random(7);
        for (int star = 0; star < width * height / 1_500; star++) {
            double brightness = Math.pow(random.nextDouble(), 4);
            Color colour = new Color(blend(0xAFC8FF, 0xFFE9CF, random.nextDouble()));
            pen.fill(
                    Pen.circle(random.nextDouble(width), random.nextDouble(height), 0.55 + 0.7 * brightness),
                    Pen.fade(colour, 0.25 + 0.65 * brightness));
        }
        pen.g.dispose();
        return sky;
    }
}
