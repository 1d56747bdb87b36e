package dev.waystation.cli.log;

import dev.waystation.protocol.Printable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** How an event is written. In neither form can its text start another line. */
enum LogFormat {
    /** One line, which only an indented stack trace may follow. */
    TEXT {
        @Override
        String line(String time, Level level, String message, @Nullable Throwable cause) {
            return time + " " + level + " " + Printable.escape(message)
                    + traceOf(cause)
                            .lines()
                            .map(part -> System.lineSeparator() + "    " + Printable.escape(part.strip()))
                            .collect(Collectors.joining());
        }
    },

    /** One object on one line. What {@link Printable#quote} gives is a JSON string, and safe on a terminal too. */
    JSON {
        @Override
        String line(String time, Level level, String message, @Nullable Throwable cause) {
            return "{\"time\":\"" + time + "\",\"level\":\"" + level + "\",\"message\":" + Printable.quote(message)
                    + (cause == null ? "" : ",\"exception\":" + Printable.quote(traceOf(cause))) + "}";
        }
    };

    abstract String line(String time, Level level, String message, @Nullable Throwable cause);

    private static String traceOf(@Nullable Throwable cause) {
        StringWriter trace = new StringWriter();
        if (cause != null) {
            cause.printStackTrace(new PrintWriter(trace));
        }
        return trace.toString();
    }
}
