package dev.waystation.cli.log;

import dev.waystation.cli.config.Shorthand;
import dev.waystation.cli.config.Spelling;
import java.util.List;
import java.util.Locale;
import org.slf4j.event.Level;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What is logged, and how. */
public final class LogOptions {
    @Option(
            names = "--log-level",
            order = 90,
            paramLabel = "LEVEL",
            converter = LevelName.class,
            description = "debug, info, warn or error. Default: info, which has connections, membership and refusals.")
    Level level = Level.INFO;

    @Option(
            names = "--log-format",
            order = 91,
            paramLabel = "FORMAT",
            converter = FormatName.class,
            description = "text, or json for one object a line. Default: text.")
    LogFormat format = LogFormat.TEXT;

    @Shorthand("log-level")
    @Option(
            names = {"-v", "--verbose"},
            order = 92,
            description = "The same as --log-level debug.")
    void verbose(boolean on) {
        level = on ? Level.DEBUG : Level.INFO;
    }

    @Shorthand("log-level")
    @Option(
            names = {"-q", "--quiet"},
            order = 93,
            description = "The same as --log-level info.")
    void quiet(boolean on) {
        verbose(!on);
    }

    public boolean isJson() {
        return format == LogFormat.JSON;
    }

    private static <E extends Enum<E>> E oneOf(List<E> choices, String text) {
        List<String> names = choices.stream()
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = names.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new TypeConversionException("'" + text + "' is not one of " + String.join(", ", names)
                    + Spelling.nearest(text, names)
                            .map(name -> "; did you mean " + name + "?")
                            .orElse(""));
        }
        return choices.get(index);
    }

    static final class LevelName implements ITypeConverter<Level> {
        @Override
        public Level convert(String text) {
            return oneOf(List.of(Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR), text);
        }
    }

    static final class FormatName implements ITypeConverter<LogFormat> {
        @Override
        public LogFormat convert(String text) {
            return oneOf(List.of(LogFormat.values()), text);
        }
    }
}
