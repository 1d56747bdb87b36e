package dev.waystation.cli.log;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/** Writes a record in a {@link LogFormat}, with the time in UTC and SLF4J's name for its level. */
final class LineFormatter extends Formatter {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final LogFormat format;

    LineFormatter(LogFormat format) {
        this.format = format;
    }

    /** The level at which SLF4J's binding hands such an event to the JDK. */
    static java.util.logging.Level toJdk(Level level) {
        return switch (level) {
            case ERROR -> java.util.logging.Level.SEVERE;
            case WARN -> java.util.logging.Level.WARNING;
            case INFO -> java.util.logging.Level.INFO;
            case DEBUG -> java.util.logging.Level.FINE;
            case TRACE -> java.util.logging.Level.FINEST;
        };
    }

    @Override
    public String format(LogRecord record) {
        Level level = Stream.of(Level.ERROR, Level.WARN, Level.INFO)
                .filter(candidate ->
                        record.getLevel().intValue() >= toJdk(candidate).intValue())
                .findFirst()
                .orElse(Level.DEBUG);
        return format.line(
                TIME.format(record.getInstant()), level, String.valueOf(formatMessage(record)), record.getThrown());
    }
}
