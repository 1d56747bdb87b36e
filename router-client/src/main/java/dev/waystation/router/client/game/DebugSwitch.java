package dev.waystation.router.client.game;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.Printable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds {@code net_debug_enabled} in a file that people edit, among settings whose syntax is the game's own business. */
final class DebugSwitch {
    static final int MAX_FILE_BYTES = 1 << 20;

    private static final Pattern SETTING =
            Pattern.compile("(?i)(?:interface\\s+)?net_debug_enabled(?![\\w.-])\\s*[=:]?\\s*(.*)");
    private static final Pattern QUOTES = Pattern.compile("^[\"'\u201c\u2018]|[\"'\u201d\u2019]$");
    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\r\\n\\u0085\\u2028\\u2029]");

    /** Odd spaces, and what is invisible: byte order marks, also where files were joined, and the end mark of DOS. */
    private static final Pattern BLANKS = Pattern.compile("[\\p{Zs}\\p{Cf}\\x00\\x1a]");

    /** The pieces of a line. Quoted text comes first, so that a comment mark or semicolon inside it stays text. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|(?<![^\\s;])/\\*|//|.");

    private boolean inBlockComment;
    private int lineNumber;
    private String value = "false";
    private int valueLine;

    private DebugSwitch() {}

    /**
     * The last value that the file gives; false if there is none, or no file.
     *
     * @throws IOException if the file cannot be read, or that value is neither true nor false
     */
    static boolean isOn(Path file) throws IOException {
        if (Files.notExists(file)) {
            return false;
        }
        if (!Files.isRegularFile(file)) {
            throw new IOException("it is not a file that can be read");
        }
        if (Files.size(file) > MAX_FILE_BYTES) {
            throw new IOException("it is over " + MAX_FILE_BYTES + " bytes");
        }
        byte[] bytes = Files.readAllBytes(file);
        DebugSwitch parser = new DebugSwitch();
        LINE_BREAK.splitAsStream(new String(bytes, charsetOf(bytes))).forEachOrdered(parser::readLine);
        return parser.result();
    }

    /** The setting is ASCII, so UTF-8 also serves for the one-byte code pages. */
    private static Charset charsetOf(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        if (mark == 0xFEFF || mark == 0xFFFE) {
            return UTF_16;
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

    private void readLine(String rawLine) {
        lineNumber++;
        String line = BLANKS.matcher(rawLine).replaceAll(" ").trim();
        if (!inBlockComment && line.startsWith(";")) {
            return;
        }
        StringBuilder statement = new StringBuilder();
        Matcher tokens = TOKEN.matcher(line).useTransparentBounds(true);
        int at = inBlockComment ? skipBlockComment(line, 0) : 0;
        while (tokens.region(at, line.length()).lookingAt()) {
            String token = tokens.group();
            at = tokens.end();
            switch (token) {
                case "#", "//" -> at = line.length();
                case "/*" -> at = skipBlockComment(line, at);
                case ";" -> endStatement(statement);
                default -> statement.append(token);
            }
        }
        endStatement(statement);
    }

    private int skipBlockComment(String line, int from) {
        int end = line.indexOf("*/", from);
        inBlockComment = end < 0;
        return inBlockComment ? line.length() : end + 2;
    }

    private void endStatement(StringBuilder statement) {
        Matcher setting = SETTING.matcher(statement.toString().trim());
        if (setting.matches()) {
            value = QUOTES.matcher(setting.group(1)).replaceAll("").trim();
            valueLine = lineNumber;
        }
        statement.setLength(0);
    }

    private boolean result() throws IOException {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default ->
                throw new IOException("line " + valueLine + " sets net_debug_enabled to " + Printable.quote(value)
                        + "; use true or false");
        };
    }
}
