package dev.waystation.protocol.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;

/**
 * The JDK's UTF-8 and normal forms. Players' text goes through here, because TeaVM has no normal forms and gets UTF-8 wrong, so
 * that in a browser these methods are replaced.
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
}
