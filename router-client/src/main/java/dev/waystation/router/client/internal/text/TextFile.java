package dev.waystation.router.client.internal.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file that a player may have saved with any editor, and of which only the ASCII matters. */
public final class TextFile {
    private TextFile() {}

    /** The text may start with a byte order mark. An exception's message does not name the file. */
    public static String read(Path file, int maxBytes) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a file that can be read");
        }
        if (Files.size(file) > maxBytes) {
            throw new IOException("it is over " + maxBytes + " bytes");
        }
        byte[] bytes = Files.readAllBytes(file);
        return new String(bytes, charsetOf(bytes));
    }

    /** UTF-8 also serves for the one-byte code pages. */
    private static Charset charsetOf(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        if (mark == 0xFEFF || mark == 0xFFFE) {
            return mark == 0xFEFF ? UTF_16BE : UTF_16LE;
        }
        // Without a mark, UTF-16 shows in the zero half of each ASCII character.
        int[] zeros = new int[2];
        for (int i = 0; i < bytes.length; i++) {
            zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        if (Math.abs(zeros[0] - zeros[1]) <= 1) {
            return UTF_8;
        }
        return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
    }
}
