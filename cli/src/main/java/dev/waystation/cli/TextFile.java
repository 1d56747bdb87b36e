package dev.waystation.cli;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a file as editors save it: UTF-8 or UTF-16, with or without a byte order mark, and any line ending. */
final class TextFile {
    private static final int MAX_MIB = 1;

    private TextFile() {}

    /**
     * The text, with a line feed for each line ending.
     *
     * @throws Mistake if it cannot be read, is too large or is in another encoding
     */
    static String read(Path file) {
        byte[] bytes = bytesOf(file);
        Charset charset = charsetOf(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean failed = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = decoded.flip().toString().replaceFirst("^\uFEFF+", "").replaceAll("\r\n?", "\n");
        if (failed || text.indexOf('\0') >= 0) {
            int line = failed ? text.split("\n", -1).length : 1;
            throw new Mistake(file + " line " + line + ": this is not " + charset + " text; save the file as UTF-8");
        }
        return text;
    }

    private static byte[] bytesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_MIB << 20);
            if (in.read() >= 0) {
                throw new Mistake(file + " is larger than " + MAX_MIB + " MiB; is it the right file?");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new Mistake("there is no file " + file.toAbsolutePath());
        } catch (AccessDeniedException e) {
            throw new Mistake("cannot read " + file + ": permission denied");
        } catch (IOException e) {
            throw new Mistake("cannot read " + file + ": " + e.getMessage());
        }
    }

    /** Without a mark, the first character tells: it is ASCII, so in UTF-16 one of its bytes is zero. */
    private static Charset charsetOf(byte[] bytes) {
        int start = bytes.length < 2
                ? 0
                : Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort());
        if (start == 0xFEFF || (start != 0 && bytes[0] == 0)) {
            return UTF_16BE;
        }
        return start == 0xFFFE || (start != 0 && bytes[1] == 0) ? UTF_16LE : UTF_8;
    }
}
