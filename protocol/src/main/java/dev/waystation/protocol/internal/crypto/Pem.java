package dev.waystation.protocol.internal.crypto;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text form of keys and certificates (RFC 7468), for which Java 17 has no API. */
public final class Pem {
    private static final int LINE_CHARS = 64;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----");

    private Pem() {}

    public static String encode(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(LINE_CHARS, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }

    /**
     * The contents of the blocks with this label, in order. Whatever stands between blocks is ignored.
     *
     * @throws IllegalArgumentException with a message that is to follow the name of the text, such as "is cut short"
     */
    public static List<byte[]> decode(String text, String label) {
        List<byte[]> blocks = new ArrayList<>();
        for (Matcher begin = BEGIN.matcher(text); begin.find(); ) {
            int end = text.indexOf("-----END " + begin.group(1) + "-----", begin.end());
            if (end < 0) {
                throw new IllegalArgumentException("is cut short: its " + begin.group(1) + " has no end");
            }
            if (begin.group(1).equals(label)) {
                blocks.add(contentOf(label, text.substring(begin.end(), end)));
            }
        }
        return blocks;
    }

    private static byte[] contentOf(String label, String lines) {
        try {
            // Editors and mail programs add spaces of every kind, and Base64 has no character outside printable ASCII.
            return Base64.getDecoder().decode(lines.replaceAll("\\P{Graph}", ""));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("is damaged: its " + label + " is not Base64", e);
        }
    }
}
