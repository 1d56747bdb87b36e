package dev.waystation.examples.orbits.screen;

/** Smooth, repeatable randomness, for continents, clouds and nebulae. */
final class Noise {
    private Noise() {}

    /** From 0 to 1, and mostly near the middle. Each octave adds detail of half the size. */
    static double at(double x, double y, int octaves) {
        double sum = 0;
        double weights = 0;
        for (int octave = 0; octave < octaves; octave++) {
            double scale = 1 << octave;
            sum += smooth(x * scale + 17.3 * octave, y * scale - 9.1 * octave) / scale;
            weights += 1 / scale;
        }
        return sum / weights;
    }

    /** Rises smoothly from 0 at {@code from} to 1 at {@code to}. */
    static double ramp(double from, double to, double value) {
        double t = Math.max(0, Math.min(1, (value - from) / (to - from)));
        return t * t * (3 - 2 * t);
    }

    /** The colour that lies this share of the way between two others, as {@code 0xRRGGBB}. */
    static int blend(int from, int to, double share) {
        int blended = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            blended |= (int) between(from >> shift & 0xFF, to >> shift & 0xFF, share) << shift;
        }
        return blended;
    }

    private static double smooth(double x, double y) {
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        double across = ramp(left, left + 1, x);
        return between(
                between(corner(left, top), corner(left + 1, top), across),
                between(corner(left, top + 1), corner(left + 1, top + 1), across),
                ramp(top, top + 1, y));
    }

    private static double corner(int x, int y) {
        int hash = x * 374_761_393 + y * 668_265_263;
        hash = (hash ^ hash >>> 13) * 1_274_126_177;
        return ((hash ^ hash >>> 16) & 0xFFFF) / 65_535.0;
    }

    private static double between(double from, double to, double share) {
        return from + (to - from) * share;
    }
}
