package dev.waystation.protocol.relay;

import java.util.List;
import java.util.Objects;

/** The bounds that the relay's values share. */
final class Checks {
    static final int MAX_TEXT_CHARS = 256;

    private Checks() {}

    static void text(String field, String value) {
        atMost(field, Objects.requireNonNull(value, field).length(), MAX_TEXT_CHARS, "characters");
    }

    static void atMost(String field, int size, int limit, String unit) {
        if (size > limit) {
            throw new IllegalArgumentException(field + " has " + size + " " + unit + "; the limit is " + limit);
        }
    }

    static void finite(String field, double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(field + " is " + value + "; it must be a finite number");
        }
    }

    static <T> List<T> list(String field, List<T> values, int limit) {
        atMost(field, values.size(), limit, "entries");
        return List.copyOf(values);
    }
}
