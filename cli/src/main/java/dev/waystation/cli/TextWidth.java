package dev.waystation.cli;

import java.util.regex.Pattern;

/** How many cells of a terminal a text takes. */
final class TextWidth {
    /** East Asian Width W and F of Unicode 14, joined across unassigned code points. Emoji are among them. */
    private static final Pattern WIDE = Pattern.compile("["
            + "\\x{1100}-\\x{115F}\\x{231A}-\\x{231B}\\x{2329}-\\x{232A}\\x{23E9}-\\x{23EC}\\x{23F0}\\x{23F3}"
            + "\\x{25FD}-\\x{25FE}\\x{2614}-\\x{2615}\\x{2648}-\\x{2653}\\x{267F}\\x{2693}\\x{26A1}"
            + "\\x{26AA}-\\x{26AB}\\x{26BD}-\\x{26BE}\\x{26C4}-\\x{26C5}\\x{26CE}\\x{26D4}\\x{26EA}"
            + "\\x{26F2}-\\x{26F3}\\x{26F5}\\x{26FA}\\x{26FD}\\x{2705}\\x{270A}-\\x{270B}\\x{2728}\\x{274C}"
            + "\\x{274E}\\x{2753}-\\x{2755}\\x{2757}\\x{2795}-\\x{2797}\\x{27B0}\\x{27BF}\\x{2B1B}-\\x{2B1C}"
            + "\\x{2B50}\\x{2B55}\\x{2E80}-\\x{303E}\\x{3041}-\\x{3247}\\x{3250}-\\x{4DBF}\\x{4E00}-\\x{A4C6}"
            + "\\x{A960}-\\x{A97C}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAD9}\\x{FE10}-\\x{FE19}\\x{FE30}-\\x{FE6B}"
            + "\\x{FF01}-\\x{FF60}\\x{FFE0}-\\x{FFE6}\\x{16FE0}-\\x{1B2FB}\\x{1F004}\\x{1F0CF}\\x{1F18E}"
            + "\\x{1F191}-\\x{1F19A}\\x{1F200}-\\x{1F320}\\x{1F32D}-\\x{1F335}\\x{1F337}-\\x{1F37C}"
            + "\\x{1F37E}-\\x{1F393}\\x{1F3A0}-\\x{1F3CA}\\x{1F3CF}-\\x{1F3D3}\\x{1F3E0}-\\x{1F3F0}\\x{1F3F4}"
            + "\\x{1F3F8}-\\x{1F43E}\\x{1F440}\\x{1F442}-\\x{1F4FC}\\x{1F4FF}-\\x{1F53D}\\x{1F54B}-\\x{1F54E}"
            + "\\x{1F550}-\\x{1F567}\\x{1F57A}\\x{1F595}-\\x{1F596}\\x{1F5A4}\\x{1F5FB}-\\x{1F64F}"
            + "\\x{1F680}-\\x{1F6C5}\\x{1F6CC}\\x{1F6D0}-\\x{1F6D2}\\x{1F6D5}-\\x{1F6DF}\\x{1F6EB}-\\x{1F6EC}"
            + "\\x{1F6F4}-\\x{1F6FC}\\x{1F7E0}-\\x{1F7F0}\\x{1F90C}-\\x{1F93A}\\x{1F93C}-\\x{1F945}"
            + "\\x{1F947}-\\x{1F9FF}\\x{1FA70}-\\x{1FAF6}\\x{20000}-\\x{3FFFD}"
            + "]");

    /** Accents, joiners, Hangul vowels and finals, skin tones, and an emoji that is joined to the one before it. */
    private static final Pattern WIDTHLESS =
            Pattern.compile("\\x{200D}\\p{So}|[\\p{Mn}\\p{Me}\\p{Cf}\\x{1160}-\\x{11FF}\\x{1F3FB}-\\x{1F3FF}]");

    private TextWidth() {}

    static int of(String text) {
        String spacing = WIDTHLESS.matcher(text).replaceAll("");
        return spacing.codePointCount(0, spacing.length())
                + (int) WIDE.matcher(spacing).results().count();
    }
}
