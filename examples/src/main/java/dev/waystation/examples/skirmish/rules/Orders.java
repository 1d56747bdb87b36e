package dev.waystation.examples.skirmish.rules;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one tank does in a turn.
 *
 * @param path the steps to drive, as letters of {@code wasd}
 * @param target the square to shell, if any
 */
public record Orders(String path, @Nullable Square target) {
    static final String DIRECTIONS = "wasd";

    private static final Pattern PATH = Pattern.compile("[wasd]{0,20}");
    private static final Pattern TARGET = Pattern.compile("([a-m])([1-9])(?![0-9])");

    public static final Orders HOLD = new Orders("", null);

    public Orders {
        if (!PATH.matcher(path).matches()) {
            throw new IllegalArgumentException("a path is a few of the letters w, a, s and d");
        }
    }

    /** Reads {@code ddw}, {@code dd e5}, {@code e5 dd}, {@code e5} or {@code hold}; empty if it is none of these. */
    public static Optional<Orders> parse(String typed) {
        String text = typed.toLowerCase(Locale.ROOT).replaceAll("[\\s,]", "");
        Matcher aim = TARGET.matcher(text);
        Square target = aim.find()
                ? new Square(aim.group(1).charAt(0) - 'a', aim.group(2).charAt(0) - '1')
                : null;
        String path = aim.replaceFirst("").replaceFirst("^hold$", "");
        return text.isEmpty() || !PATH.matcher(path).matches()
                ? Optional.empty()
                : Optional.of(new Orders(path, target));
    }

    /** Where the path ends, if nothing is in the way. */
    public Square destination(Square from) {
        Square at = from;
        for (int step = 0; step < path.length(); step++) {
            at = at.step(path.charAt(step));
        }
        return at;
    }
}
