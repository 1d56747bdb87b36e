package dev.waystation.cli.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.jline.utils.Levenshtein;

/** Guesses which name was meant. */
public final class Spelling {
    private Spelling() {}

    /** Case and punctuation do not count. Failing a near miss, a name that holds the typed one, or that it holds, will do. */
    public static Optional<String> nearest(String typed, Collection<String> names) {
        String wanted = letters(typed);
        Comparator<String> byDistance = Comparator.comparingInt(name -> Levenshtein.distance(wanted, letters(name)));
        return names.stream()
                .filter(name -> Levenshtein.distance(wanted, letters(name))
                        <= letters(name).length() / 3)
                .min(byDistance)
                .or(() -> names.stream()
                        .filter(name -> overlap(wanted, letters(name)))
                        .min(byDistance));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    private static boolean overlap(String one, String other) {
        return Math.min(one.length(), other.length()) > 3 && (one.contains(other) || other.contains(one));
    }
}
