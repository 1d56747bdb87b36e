package dev.waystation.relay.transport.internal.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The input is not the JSON that was expected. The message names the field, and is short and safe to print. */
public final class BadJsonException extends IOException {
    private static final int MAX_PATH_CHARS = 100;
    private static final int MAX_PROBLEM_CHARS = 200;

    /** Whether the text is not JSON at all. Only then may the message quote any part of it. */
    final boolean malformed;

    public BadJsonException(String path, String problem) {
        this(path, problem, false);
    }

    private BadJsonException(String path, String problem, boolean malformed) {
        super((path.isEmpty() ? "" : printable(path, MAX_PATH_CHARS) + ": ") + printable(problem, MAX_PROBLEM_CHARS));
        this.malformed = malformed;
    }

    /** Restates a failure of Jackson's, which speaks of Java's classes, in terms of the JSON. */
    static BadJsonException explaining(Exception failure, JsonStreamContext position) {
        Throwable cause =
                failure instanceof JsonMappingException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof JsonProcessingException syntax && !(cause instanceof JsonMappingException)) {
            // What follows is advice on Jackson's settings, or a position that the path gives better.
            String problem = syntax.getOriginalMessage().split(", from `|: enable `| \\(start marker| \\(for ", 2)[0];
            return new BadJsonException(pathOf(position), "not valid JSON: " + problem, true);
        }
        String path = "";
        if (failure instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                path = join(path, step.getFieldName(), step.getIndex());
            }
        }
        if (cause instanceof InvalidTypeIdException unknown) {
            String type = unknown.getTypeId();
            return new BadJsonException(
                    join(path, "type", -1), type == null ? "is missing" : "\"" + type + "\" is not known");
        }
        if (cause instanceof InvalidNullException) {
            return new BadJsonException(path, "is missing");
        }
        if (cause instanceof MismatchedInputException mismatch) {
            Class<?> target = mismatch.getTargetType();
            boolean array = target != null && Collection.class.isAssignableFrom(target);
            return new BadJsonException(path, array ? "expected an array" : "expected an object");
        }
        return new BadJsonException(path, String.valueOf(cause.getMessage()));
    }

    private static String pathOf(@Nullable JsonStreamContext position) {
        return position == null
                ? ""
                : join(
                        pathOf(position.getParent()),
                        position.getCurrentName(),
                        position.inArray() ? position.getCurrentIndex() : -1);
    }

    private static String join(String path, @Nullable String name, int index) {
        if (name != null) {
            return path.isEmpty() ? name : path + "." + name;
        }
        return index < 0 ? path : path + "[" + index + "]";
    }

    /** Both parts can quote the input. */
    private static String printable(String text, int maxChars) {
        String cut = text.length() > maxChars ? text.substring(0, maxChars) + "..." : text;
        return cut.replaceAll("[^ -~]", "?");
    }
}
