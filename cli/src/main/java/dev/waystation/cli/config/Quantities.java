package dev.waystation.cli.config;

import dev.waystation.router.core.Limit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes, times and rates as people write them. */
public final class Quantities {
    private static final Pattern NUMBER_AND_UNIT = Pattern.compile(" *([0-9]+(?:\\.[0-9]+)?) *([a-z]*)(/s)? *");
    private static final Pattern BETWEEN_PARTS = Pattern.compile("(?<=[a-zA-Z])\\h*(?=[0-9])");
    private static final Map<String, Long> BYTES = byteUnits();
    private static final Map<String, Long> MILLISECONDS = timeUnits();
    private static final Map<String, Long> PLAIN = Map.of("", 1L);

    private Quantities() {}

    /**
     * The amount in the given unit. A fraction of a byte or of a millisecond is rounded up.
     *
     * @throws IllegalArgumentException with a message that shows accepted forms
     */
    public static long parse(String text, Limit.Unit unit) {
        return switch (unit) {
            case BYTES -> parse(text, BYTES, false, "a size, such as 16MiB, 16 MB or 4096");
            case BYTES_PER_SECOND -> parse(text, BYTES, true, "a speed, such as 64KiB/s or 1 MB/s");
            case MILLISECONDS -> parseTime(text);
            case COUNT -> parse(text, PLAIN, false, "a whole number");
            case PER_SECOND -> parse(text, PLAIN, true, "a rate, such as 500 or 500/s");
        };
    }

    /** In the largest unit that it is a whole number of, and so in a form that {@link #parse} reads. */
    static String format(Duration time) {
        long millis = time.toMillis();
        for (String unit : List.of("h", "min", "s")) {
            long factor = MILLISECONDS.getOrDefault(unit, 1L);
            if (millis % factor == 0) {
                return millis / factor + " " + unit;
            }
        }
        return millis + " ms";
    }

    /** The sum of its parts, as in {@code 1h30m}. */
    private static long parseTime(String text) {
        String expected = "a time with a unit, such as 500ms, 30s or 2min";
        try {
            return BETWEEN_PARTS
                    .splitAsStream(text)
                    .mapToLong(part -> parse(part, MILLISECONDS, false, expected))
                    .reduce(0, Math::addExact);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' is not " + expected, e);
        }
    }

    private static long parse(String text, Map<String, Long> units, boolean isRate, String expected) {
        Matcher parts = NUMBER_AND_UNIT.matcher(text.toLowerCase(Locale.ROOT).replaceAll("\\h", " "));
        Long factor = parts.matches() ? units.get(parts.group(2)) : null;
        if (factor == null
                || (!isRate && parts.group(3) != null)
                || (factor == 1 && parts.group(1).contains("."))) {
            throw new IllegalArgumentException("'" + text + "' is not " + expected);
        }
        BigDecimal amount = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(factor));
        if (amount.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is too large");
        }
        return amount.setScale(0, RoundingMode.CEILING).longValueExact();
    }

    private static Map<String, Long> timeUnits() {
        Map<String, Long> units = new HashMap<>();
        Map.of(
                        List.of("ms", "millisecond", "milliseconds"), 1L,
                        List.of("s", "sec", "secs", "second", "seconds"), 1000L,
                        List.of("m", "min", "mins", "minute", "minutes"), 60_000L,
                        List.of("h", "hr", "hour", "hours"), 3_600_000L,
                        List.of("d", "day", "days"), 86_400_000L)
                .forEach((names, millis) -> names.forEach(name -> units.put(name, millis)));
        return Map.copyOf(units);
    }

    /** A bare letter is binary, as in Java's and Docker's flags. */
    private static Map<String, Long> byteUnits() {
        Map<String, Long> units = new HashMap<>(Map.of("", 1L, "b", 1L));
        long binary = 1;
        long decimal = 1;
        for (char prefix : new char[] {'k', 'm', 'g', 't'}) {
            binary *= 1024;
            decimal *= 1000;
            units.putAll(
                    Map.of(prefix + "", binary, prefix + "i", binary, prefix + "ib", binary, prefix + "b", decimal));
        }
        return Map.copyOf(units);
    }
}
