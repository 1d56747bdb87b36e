package dev.waystation.examples.orbits.screen;

import java.util.Locale;

/** Quantities as the screen shows them. */
final class Units {
    private Units() {}

    static String distance(double metres) {
        if (!Double.isFinite(metres)) {
            return "—";
        }
        double size = Math.abs(metres);
        return size < 1e3 ? format("%.0f m", metres) : format(size < 1e5 ? "%.1f km" : "%,.0f km", metres / 1e3);
    }

    static String speed(double metresPerSecond) {
        return format(metresPerSecond < 10 ? "%.2f m/s" : "%,.0f m/s", metresPerSecond);
    }

    static String warp(double rate) {
        return format("%,.0f×", rate);
    }

    static String span(double seconds) {
        if (!Double.isFinite(seconds)) {
            return "—";
        }
        long whole = Math.round(Math.abs(seconds));
        if (whole < 3_600) {
            return whole < 60 ? whole + " s" : format("%d min %02d s", whole / 60, whole % 60);
        }
        return whole < 86_400
                ? format("%d h %02d min", whole / 3_600, whole / 60 % 60)
                : format("%,d d %d h", whole / 86_400, whole / 3_600 % 24);
    }

    static String gap(long secondsAhead) {
        return Math.abs(secondsAhead) < 2 ? "same time" : (secondsAhead > 0 ? "+" : "−") + span((double) secondsAhead);
    }

    static String clock(long seconds) {
        return format("%02d:%02d:%02d", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
