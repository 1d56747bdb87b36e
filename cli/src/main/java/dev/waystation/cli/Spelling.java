package dev.waystation.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses which name was meant. */
final class Spelling {
    private Spelling() {}

    /** Case and punctuation do not count. Failing a near miss, a name that holds the typed one, or that it holds, will do. */
    static Optional<String> nearest(String typed, Collection<String> names) {
        String wanted = letters(typed);
        Comparator<String> byDistance = Comparator.comparingInt(name -> edits(wanted, letters(name)));
        return names.stream()
                .filter(name -> edits(wanted, letters(name)) <= letters(name).length() / 3)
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

    /** Letters added, dropped, replaced or swapped with their neighbours. */
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        int[] above = row;
        for (int i = 0; i < from.length(); i++) {
            int[] twoAbove = above;
            above = row.clone();
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replace = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                if (i > 0 && j > 0 && from.charAt(i) == to.charAt(j - 1) && from.charAt(i - 1) == to.charAt(j)) {
                    replace = Math.min(replace, twoAbove[j - 1] + 1);
                }
                row[j + 1] = Math.min(replace, Math.min(row[j], above[j + 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
