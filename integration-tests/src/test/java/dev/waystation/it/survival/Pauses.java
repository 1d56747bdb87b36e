package dev.waystation.it.survival;

import java.util.List;

/** Puts measured pauses into words. No test fails for them, since they depend on the machine and its load. */
public final class Pauses {
    private Pauses() {}

    public static String describe(List<Long> millis) {
        List<Long> sorted = millis.stream().sorted().toList();
        return "median %d ms, longest %d ms, of %d"
                .formatted(sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1), sorted.size());
    }
}
