package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.cli.config.Quantities;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One option for each {@link Limit}. */
final class LimitOptions {
    /** In the help, they come after the options that most people need. */
    private static final int FIRST_PLACE = 100;

    private LimitOptions() {}

    static void addTo(CommandSpec command) {
        for (Limit limit : Limit.values()) {
            String usual = limit.format(Limits.defaults().get(limit));
            command.addOption(OptionSpec.builder(flagOf(limit))
                    .order(FIRST_PLACE + command.options().size())
                    .paramLabel(labelOf(limit.unit()))
                    .description(limit.description() + ". Default: " + usual.replace(" ", "") + ".")
                    .type(Long.class)
                    .converters(text -> Converters.explained(() -> parse(text, limit)))
                    .build());
        }
    }

    /** Sets only what was given, because some defaults follow from other limits. */
    static Limits read(CommandSpec command) {
        Limits limits = Limits.defaults();
        for (Limit limit : Limit.values()) {
            Long value = command.findOption(flagOf(limit)).getValue();
            if (value != null) {
                limits = limits.with(limit, value);
            }
        }
        return limits;
    }

    /** Checks the range here, where the error can still say which variable or line is at fault. */
    private static long parse(String text, Limit limit) {
        return Limits.defaults()
                .with(limit, Quantities.parse(text, limit.unit()))
                .get(limit);
    }

    private static String flagOf(Limit limit) {
        return "--" + limit.key();
    }

    private static String labelOf(Limit.Unit unit) {
        return switch (unit) {
            case BYTES -> "SIZE";
            case BYTES_PER_SECOND -> "SIZE/s";
            case COUNT -> "N";
            case MILLISECONDS -> "TIME";
            case PER_SECOND -> "N/s";
        };
    }
}
