package dev.waystation.cli.config;

import dev.waystation.cli.terminal.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Where a command's settings come from: flags, then variables, then the file. All three are turned into
 * arguments for picocli, so an option that it knows needs no more code to be a variable and a key too.
 */
public final class ConfigSources<T extends Settings> {
    /** What the variables of {@code relay} start with. Those of {@code serve} have only the first word. */
    public static final String RELAY_PREFIX = Setting.VARIABLE_PREFIX + "RELAY_";

    private static final Map<String, String> SWITCHES =
            Map.of("1", "true", "yes", "true", "on", "true", "0", "false", "no", "false", "off", "false");

    private final Map<String, OptionSpec> options;
    private final Supplier<T> defaults;
    private final Map<String, String> environment;
    private final String prefix;
    private final List<Setting> flags;
    private final Optional<Path> file;

    /**
     * Of the parsed flags, which may be another command's, it takes those that are settings.
     *
     * @param defaults makes a new set of the options, with none given
     */
    public ConfigSources(Supplier<T> defaults, ParseResult parsed, Map<String, String> environment) {
        this(defaults, parsed, environment, Setting.VARIABLE_PREFIX);
    }

    /** As the other form, for a command whose variables have this prefix. */
    public ConfigSources(Supplier<T> defaults, ParseResult parsed, Map<String, String> environment, String prefix) {
        this.prefix = prefix;
        this.defaults = defaults;
        this.options = Setting.optionsOf(defaults.get().spec());
        this.environment = environment;
        this.flags = parsed.matchedOptions().stream()
                .filter(option -> options.containsKey(Setting.keyOf(option)))
                .map(ConfigSources::settingOfFlag)
                .toList();
        this.file = Optional.<Path>ofNullable(parsed.matchedOptionValue("--config", null))
                .or(() -> variable(variableOf("config")).map(Path::of));
    }

    /**
     * Reads the file anew.
     *
     * @throws UsageException for a wrong value, even one that is overridden
     */
    public Configuration<T> read() {
        List<Setting> inFile = file.map(path -> ConfigFile.read(path, options)).orElse(List.of());
        List<Setting> all =
                Stream.of(inFile, variables(), flags).flatMap(List::stream).toList();
        Map<String, Setting> winners = new LinkedHashMap<>();
        for (Setting setting : all) {
            Setting overridden = winners.remove(setting.key());
            if (overridden != null && !flags.contains(overridden)) {
                apply(List.of(overridden));
            }
            winners.put(setting.key(), setting);
        }
        List<Setting> settings = List.copyOf(winners.values());
        return new Configuration<>(apply(settings), settings);
    }

    /** Not mistakes, since other programs may use the same prefix: Kubernetes does, for a service of this name. */
    public List<String> warnings() {
        List<String> known =
                Stream.concat(options.keySet().stream(), Stream.of("config")).toList();
        return environment.keySet().stream()
                .filter(name ->
                        name.startsWith(prefix) && (prefix.equals(RELAY_PREFIX) || !name.startsWith(RELAY_PREFIX)))
                .filter(name -> known.stream().map(this::variableOf).noneMatch(name::equals))
                .sorted()
                .map(name -> name + " is not a setting, and is ignored"
                        + Spelling.nearest(name.substring(prefix.length()), known)
                                .map(key -> "; did you mean " + variableOf(key) + "?")
                                .orElse(""))
                .toList();
    }

    private String variableOf(String key) {
        return prefix + key.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static Setting settingOfFlag(OptionSpec option) {
        List<?> given = option.typeInfo().isBoolean() ? option.typedValues() : option.originalStringValues();
        List<String> values = given.stream().map(String::valueOf).toList();
        return new Setting(
                Setting.keyOf(option),
                option.isMultiValue() ? values : values.subList(values.size() - 1, values.size()),
                option.longestName());
    }

    private List<Setting> variables() {
        List<Setting> settings = new ArrayList<>();
        options.forEach((key, option) -> {
            String name = variableOf(key);
            variable(name)
                    .map(value -> option.typeInfo().isBoolean()
                            ? SWITCHES.getOrDefault(value.toLowerCase(Locale.ROOT), value)
                            : value)
                    .ifPresent(value -> settings.add(new Setting(key, List.of(value), name)));
        });
        return settings;
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name));
    }

    private T apply(List<Setting> settings) {
        T target = defaults.get();
        try {
            Parsers.lenient(new CommandLine(target.spec()))
                    .setEndOfOptionsDelimiter(Parsers.NO_ARGUMENT)
                    .parseArgs(settings.stream()
                            .flatMap(setting -> setting.arguments().stream())
                            .toArray(String[]::new));
            return target;
        } catch (ParameterException e) {
            if (settings.size() > 1) {
                settings.forEach(setting -> apply(List.of(setting)));
            }
            throw new UsageException(explain(settings.get(0), String.valueOf(e.getMessage())));
        }
    }

    private String explain(Setting setting, String problem) {
        OptionSpec option = Objects.requireNonNull(options.get(setting.key()));
        String reason = option.typeInfo().isBoolean()
                ? "use true or false"
                : problem.replaceFirst("^Invalid value for option '[^']*'( \\(.*?\\))?: ", "");
        for (String value : setting.values()) {
            reason = reason.replace("'" + value + "'", "'" + Secrets.mask(option, value) + "'");
        }
        return setting.origin() + ": " + setting.key() + ": " + reason;
    }
}
