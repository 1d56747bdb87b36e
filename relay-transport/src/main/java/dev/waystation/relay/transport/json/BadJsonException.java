package dev.waystation.relay.transport.json;

import java.io.IOException;

/** The input is not the JSON that was expected. The message names the field, and is short and safe to print. */
public final class BadJsonException extends IOException {
    private static final int MAX_PATH_CHARS = 100;
    private static final int MAX_PROBLEM_CHARS = 200;

    BadJsonException(String path, String problem) {
        super((path.isEmpty() ? "" : printable(path, MAX_PATH_CHARS) + ": ") + printable(problem, MAX_PROBLEM_CHARS));
    }

    /** Both parts can quote the input. */
    private static String printable(String text, int maxChars) {
        String cut = text.length() > maxChars ? text.substring(0, maxChars) + "..." : text;
        return cut.replaceAll("[^ -~]", "?");
    }
}
