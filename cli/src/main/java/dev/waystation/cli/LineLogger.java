package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Writes each event as one line that starts with the time in UTC. Only an indented stack trace may follow it. */
final class LineLogger extends LegacyAbstractLogger {
    private record Settings(PrintWriter out, Level threshold) {}

    private static volatile @Nullable Settings settings;

    /** Libraries get to say only what is wrong. */
    private final boolean isOurs;

    LineLogger(String name) {
        this.name = name;
        this.isOurs = name.startsWith("dev.waystation.");
    }

    /** Until this is called, nothing is logged. */
    static void configure(PrintWriter out, boolean verbose) {
        settings = new Settings(out, verbose ? Level.DEBUG : Level.INFO);
    }

    @Override
    public boolean isTraceEnabled() {
        return isEnabled(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return isEnabled(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return isEnabled(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return isEnabled(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return isEnabled(Level.ERROR);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            @Nullable String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        StringBuilder line = new StringBuilder(now()).append(' ').append(level).append(' ');
        line.append(Printable.escape(String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments))));
        if (cause != null) {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            trace.toString()
                    .lines()
                    .forEach(part ->
                            line.append(System.lineSeparator()).append("    ").append(Printable.escape(part.strip())));
        }
        Settings current = settings;
        if (current != null) {
            current.out().println(line);
        }
    }

    private boolean isEnabled(Level level) {
        Settings current = settings;
        return current != null && level.toInt() >= (isOurs ? current.threshold() : Level.WARN).toInt();
    }

    private static String now() {
        // The extra nanosecond keeps the fraction at full width; it is then cut to milliseconds.
        String time =
                Instant.ofEpochMilli(System.currentTimeMillis()).plusNanos(1).toString();
        return time.substring(0, time.indexOf('.') + 4) + "Z";
    }
}
