package dev.waystation.cli.config;

import dev.waystation.protocol.Printable;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** One reading of the {@link ConfigSources}: the value in effect for every option, and where it came from. */
public final class Configuration<T extends Settings> {
    private final T parsed;
    private final Map<String, OptionSpec> options;

    /** A shorthand stands under the key of the option that it sets. */
    private final Map<String, Setting> given = new LinkedHashMap<>();

    Configuration(T parsed, List<Setting> settings) {
        this.parsed = parsed;
        this.options = Setting.optionsOf(parsed.spec());
        for (Setting setting : settings) {
            OptionSpec option = parsed.spec().findOption("--" + setting.key());
            given.put(
                    Setting.annotationOf(option, Shorthand.class)
                            .map(Shorthand::value)
                            .orElse(setting.key()),
                    setting);
        }
        options.values()
                .removeIf(
                        option -> Setting.annotationOf(option, Shorthand.class).isPresent());
    }

    public T options() {
        return parsed;
    }

    /** The keys whose values differ, but for derived ones that only follow a changed one. */
    List<String> changesSince(Configuration<T> earlier) {
        return options.entrySet().stream()
                .filter(entry -> given.containsKey(entry.getKey()) || earlier.given.containsKey(entry.getKey()))
                .filter(entry -> !valuesOf(entry.getValue())
                        .equals(earlier.valuesOf(earlier.parsed.spec().findOption("--" + entry.getKey()))))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The settings as a TOML file, in the order of the help. A line that hides a secret is a comment. */
    public List<String> describe() {
        return options.values().stream()
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .map(this::describe)
                .toList();
    }

    private String describe(OptionSpec option) {
        String key = Setting.keyOf(option);
        List<String> values = valuesOf(option);
        if (values.isEmpty() && !option.isMultiValue()) {
            return "# " + key + " is not set";
        }
        List<String> shown =
                values.stream().map(value -> Secrets.mask(option, value)).toList();
        boolean isText = option.auxiliaryTypes()[0] == String.class;
        String toml = shown.stream()
                .map(value -> !isText && value.matches("true|false|0|[1-9][0-9]*") ? value : Printable.quote(value))
                .collect(Collectors.joining(", "));
        String line =
                (shown.equals(values) ? "" : "# ") + key + " = " + (option.isMultiValue() ? "[" + toml + "]" : toml);
        Setting setting = given.get(key);
        return "%-39s # %s".formatted(line, setting == null ? "default" : Printable.escape(setting.origin()));
    }

    private List<String> valuesOf(OptionSpec option) {
        String key = Setting.keyOf(option);
        Optional<String> derived = parsed.derivedValue(key);
        if (derived.isPresent()) {
            return List.of(derived.get());
        }
        Object value = option.getValue();
        Setting setting = given.get(key);
        if (setting != null && setting.key().equals(key) && !hasPlainForm(value)) {
            // An object that stands for a secret does not show it, so a change would go unseen.
            return setting.values();
        }
        List<String> values = new ArrayList<>();
        if (value instanceof Collection<?> items) {
            items.forEach(item -> values.add(textOf(item)));
        } else if (value != null) {
            values.add(textOf(value));
        }
        return values;
    }

    private static boolean hasPlainForm(@Nullable Object value) {
        return value instanceof Boolean
                || value instanceof Number
                || value instanceof Enum<?>
                || value instanceof Duration
                || value instanceof Collection<?>;
    }

    private static String textOf(Object value) {
        if (value instanceof Duration time) {
            return Quantities.format(time);
        } else if (value instanceof InetAddress address) {
            return NetUtil.toAddressString(address);
        }
        return value instanceof Enum<?> choice ? choice.name().toLowerCase(Locale.ROOT) : value.toString();
    }
}
