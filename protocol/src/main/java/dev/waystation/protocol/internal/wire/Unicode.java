package dev.waystation.protocol.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.function.IntPredicate;

/**
 * What players' text goes through, so that it is read alike in a browser. TeaVM has no normal forms and gets UTF-8 wrong, so there
 * those methods are replaced. Its regular expressions miss the {@code \p} classes beyond U+FFFF, hence the others.
 */
public final class Unicode {
    private Unicode() {}

    /** Half of a surrogate pair becomes a question mark. */
    public static byte[] toUtf8(String text) {
        return text.getBytes(UTF_8);
    }

    /** Bytes that are not UTF-8 become U+FFFD. */
    public static String fromUtf8(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    public static String toNfc(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    public static String toNfkc(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }

    /** White space of any kind, or a character that does not show, as chats, editors and web pages put into text. */
    public static boolean isBlank(int point) {
        return Character.isSpaceChar(point) || (point >= '\t' && point <= '\r') || isInvisible(point);
    }

    public static boolean isInvisible(int point) {
        return Character.getType(point) == Character.FORMAT;
    }

    /** The text without such characters at either end. */
    public static String strip(String text, IntPredicate unwanted) {
        int start = 0;
        int end = text.length();
        while (start < end && unwanted.test(text.codePointAt(start))) {
            start += Character.charCount(text.codePointAt(start));
        }
        while (start < end && unwanted.test(text.codePointBefore(end))) {
            end -= Character.charCount(text.codePointBefore(end));
        }
        return text.substring(start, end);
    }

    public static String replace(String text, IntPredicate unwanted, String replacement) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (unwanted.test(point)) {
                out.append(replacement);
            } else {
                out.appendCodePoint(point);
            }
        });
        return out.toString();
    }
}
