package dev.waystation.cli;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Writes each event with the time in UTC, in a {@link LogFormat}. */
final class LineLogger extends LegacyAbstractLogger {
    private record Settings(Consumer<String> out, Level threshold, LogFormat format) {}

    private static volatile @Nullable Settings settings;

    /** Libraries get to say only what is wrong. The pool warns of each connection that an outage breaks, with false advice. */
    private final Level least;

    LineLogger(String name) {
        this.name = name;
        Level ofLibrary = name.startsWith("com.zaxxer.hikari.") ? Level.ERROR : Level.WARN;
        this.least = name.startsWith("dev.waystation.") ? Level.TRACE : ofLibrary;
    }

    /** Until this is called, nothing is logged. */
    static void configure(PrintWriter out, boolean verbose) {
        configure(out::println, verbose ? Level.DEBUG : Level.INFO, LogFormat.TEXT);
    }

    static void configure(Consumer<String> out, Level threshold, LogFormat format) {
        settings = new Settings(out, threshold, format);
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
        Settings current = settings;
        if (current != null) {
            String message = String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments));
            current.out().accept(current.format().line(now(), level, message, cause));
        }
    }

    private boolean isEnabled(Level level) {
        Settings current = settings;
        return current != null && level.toInt() >= current.threshold().toInt() && level.toInt() >= least.toInt();
    }

    private static String now() {
        // The extra nanosecond keeps the fraction at full width; it is then cut to milliseconds.
        String time =
                Instant.ofEpochMilli(System.currentTimeMillis()).plusNanos(1).toString();
        return time.substring(0, time.indexOf('.') + 4) + "Z";
    }
}
