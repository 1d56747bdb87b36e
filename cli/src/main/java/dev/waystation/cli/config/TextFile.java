package dev.waystation.cli.config;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.files.internal.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a file as editors save it: UTF-8 or UTF-16, with or without a byte order mark, and any line ending. */
public final class TextFile {
    private static final int MAX_MIB = 1;

    private TextFile() {}

    /**
     * The text, with a line feed for each line ending.
     *
     * @throws UsageException if it cannot be read, is too large or is in another encoding
     */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_MIB << 20);
            if (in.read() >= 0) {
                throw new UsageException(file + " is larger than " + MAX_MIB + " MiB; is it the right file?");
            }
            return decode(file, bytes);
        } catch (NoSuchFileException e) {
            throw new UsageException("there is no file " + file.toAbsolutePath());
        } catch (IOException e) {
            throw new UsageException("cannot read " + file + ": " + PrivateFiles.explain(e));
        }
    }

    /** Editors and Windows's shells start a text with this mark, which Java's UTF-8 decoder leaves in. */
    public static String withoutByteOrderMark(String text) {
        return text.replaceFirst("^\uFEFF+", "");
    }

    private static String decode(Path file, byte[] bytes) throws IOException {
        Charset charset = charsetOf(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean failed = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = withoutByteOrderMark(decoded.flip().toString()).replaceAll("\r\n?", "\n");
        if (failed || text.indexOf('\0') >= 0) {
            int line = failed ? text.split("\n", -1).length : 1;
            throw new UsageException(
                    file + " line " + line + ": this is not " + charset + " text; save the file as UTF-8");
        }
        return text;
    }

    /** Jackson goes by the byte order mark, or else by where the first characters have their zero bytes. */
    private static Charset charsetOf(byte[] bytes) throws IOException {
        IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false);
        return Charset.forName(new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length)
                .detectEncoding()
                .getJavaName());
    }
}
