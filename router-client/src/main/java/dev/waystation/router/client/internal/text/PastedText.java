package dev.waystation.router.client.internal.text;

import dev.waystation.protocol.internal.wire.Unicode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what looks like an invite among the words, markup and punctuation of a chat. */
public final class PastedText {
    private static final String GROUP = "[0-9A-Za-z]{4}";
    private static final String DASH = "[-\u2010-\u2015\u2212]";
    private static final String ENDS = "(?!-?[0-9A-Za-z])";
    private static final String AUTHORITY = "[\\w.:%\\[\\]-]*+";
    private static final String QUERY = "\\?[\\w=&/.~%+;:-]++";

    private static final Pattern LINK =
            Pattern.compile("(?i)(waystation://" + AUTHORITY + "/" + code(DASH + "?") + ")/?(" + QUERY + ")?");
    private static final Pattern CODE = Pattern.compile(startingAWord(code(DASH), "(?<![0-9A-Za-z]-)"));
    private static final Pattern CAPITAL_CODE =
            Pattern.compile(startingAWord("(?:[0-9A-Z]{20}|[0-9A-Z]{8})" + ENDS, "(?=[A-Z]*[0-9])(?=[0-9]*[A-Z])"));
    // Before ASCII punctuation. TeaVM's \p{Punct} has the digits too.
    private static final Pattern ESCAPING = Pattern.compile("\\\\(?=[!-/:-@\\[-`{-~])");
    private static final Pattern ENTITY = Pattern.compile("&(lt|gt|quot|nbsp|#[0-9]++);");

    private final String text;

    public PastedText(String pasted) {
        String plain = Unicode.replace(Unicode.toNfkc(pasted), Unicode::isInvisible, "");
        plain = ESCAPING.matcher(plain).replaceAll("").replace("&amp;", "&");
        this.text = ENTITY.matcher(plain).replaceAll(" ");
    }

    /** In any letter case. The word must be in lower case. */
    public boolean mentions(String word) {
        return text.toLowerCase(Locale.ROOT).contains(word);
    }

    public List<String> links() {
        List<String> links = new ArrayList<>();
        for (Matcher link = LINK.matcher(text); link.find(); ) {
            String query = link.group(2) == null ? "" : link.group(2);
            // A tag may end in _ and a path in ~, so those count as markup only if the link also follows one.
            char before = link.start() == 0 ? ' ' : text.charAt(link.start() - 1);
            String ending = before == '_' || before == '~' ? ".;:_~?" : ".;:?";
            int end = query.length();
            while (end > 0 && ending.indexOf(query.charAt(end - 1)) >= 0) {
                end--;
            }
            links.add(link.group(1) + query.substring(0, end));
        }
        return links;
    }

    /** Codes as they are printed, or without dashes. One that mixes letters and digits, or is in capitals, outranks "well-done". */
    public List<String> codes() {
        List<String> codes = new ArrayList<>();
        for (Pattern form : List.of(CODE, CAPITAL_CODE)) {
            for (Matcher code = form.matcher(text); code.find(); ) {
                codes.add(code.group());
            }
        }
        int best = codes.stream().mapToInt(PastedText::likelihood).max().orElse(0);
        codes.removeIf(code -> likelihood(code) < Math.max(1, best));
        return codes;
    }

    private static int likelihood(String code) {
        boolean letters = code.chars().anyMatch(Character::isLetter);
        boolean digits = code.chars().anyMatch(Character::isDigit);
        return letters && digits ? 3 : isCapitals(code) ? (letters ? 2 : 1) : 0;
    }

    private static boolean isCapitals(String words) {
        return words.chars().noneMatch(Character::isLowerCase);
    }

    /** The shape is tested first, since each look behind costs TeaVM the whole text up to there. */
    private static String startingAWord(String shape, String conditions) {
        return "(?=" + shape + ")(?<![0-9A-Za-z/])" + conditions + shape;
    }

    /** A lasting code or a short one. With {3} inside the optional group, TeaVM would recurse for ever. */
    private static String code(String separator) {
        String next = separator + GROUP;
        return GROUP + next + "(?:" + next + next + next + ")?" + ENDS;
    }
}
