package dev.waystation.router.client.game;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.internal.text.TextFile;
import java.io.IOException;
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
        DebugSwitch parser = new DebugSwitch();
        LINE_BREAK.splitAsStream(TextFile.read(file, MAX_FILE_BYTES)).forEachOrdered(parser::readLine);
        return parser.result();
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
