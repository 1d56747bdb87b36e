package dev.waystation.router.client.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Decodes text from the network. */
public final class Utf8 {
    private Utf8() {}

    /** Refuses bytes that are not UTF-8. */
    public static String decode(byte[] bytes, int from, int count) throws CharacterCodingException {
        // Only a CharsetDecoder refuses, but it takes several times the memory, so it is asked only when in doubt.
        String text = new String(bytes, from, count, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, count));
        }
        return text;
    }
}
