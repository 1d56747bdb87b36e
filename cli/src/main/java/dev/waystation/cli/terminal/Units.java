package dev.waystation.cli.terminal;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Times and sizes, rounded for people to read. */
public final class Units {
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

    private Units() {}

    /** A round trip or a delay, such as {@code 0.41 ms}. */
    public static String millis(Duration time) {
        return millis(time.toNanos() / 1e6);
    }

    public static String millis(double millis) {
        return String.format(Locale.ROOT, "%.2f ms", millis);
    }

    /** In its two largest units, such as {@code 2 h 5 min}. */
    public static String time(Duration time) {
        if (time.toDays() > 0) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        } else if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + " min " : "") + time.toSecondsPart() + " s";
    }

    /** In its largest unit, such as {@code 1.5 MiB}. */
    public static String size(long bytes) {
        int power = Math.min(BYTE_UNITS.size() - 1, Math.max(0, 63 - Long.numberOfLeadingZeros(bytes)) / 10);
        return String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * power)), BYTE_UNITS.get(power))
                .replace(".0 ", " ");
    }
}
