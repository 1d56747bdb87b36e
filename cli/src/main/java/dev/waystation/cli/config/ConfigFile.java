package dev.waystation.cli.config;

import dev.waystation.cli.terminal.UsageException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import picocli.CommandLine.Model.OptionSpec;

/** The settings in a TOML file. No message quotes a line, which could hold a secret. */
final class ConfigFile {
    private final Path path;
    private final Map<String, OptionSpec> options;

    private ConfigFile(Path path, Map<String, OptionSpec> options) {
        this.path = path;
        this.options = options;
    }

    /** Throws {@link UsageException} for anything but known keys with values of the right kind. */
    static List<Setting> read(Path path, Map<String, OptionSpec> options) {
        String text = TextFile.read(path);
        TomlParseResult toml = Toml.parse(text);
        if (toml.hasErrors()) {
            throw new UsageException(path + " " + SyntaxAdvice.explain(text, toml, options));
        }
        ConfigFile file = new ConfigFile(path, options);
        return toml.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> lineOf(entry.getKey(), toml)))
                .map(entry -> file.settingOf(entry.getKey(), entry.getValue(), lineOf(entry.getKey(), toml)))
                .toList();
    }

    private static int lineOf(String key, TomlTable toml) {
        return Objects.requireNonNull(toml.inputPositionOf(List.of(key))).line();
    }

    private Setting settingOf(String key, Object value, int line) {
        String origin = path + " line " + line;
        OptionSpec option = options.get(key);
        if (value instanceof TomlTable table) {
            throw new UsageException(
                    origin + ": '" + key + "' is a table, and this file has none" + guessInside(key, table));
        }
        if (option == null) {
            throw new UsageException(origin + ": unknown key '" + key + "'" + guess(key));
        }
        if (value instanceof TomlArray && !option.isMultiValue()) {
            throw new UsageException(origin + ": " + key + " takes one value, not a list");
        }
        List<Object> items = value instanceof TomlArray array ? array.toList() : List.of(value);
        return new Setting(
                key,
                items.stream()
                        .map(item -> textOf(item, option, origin + ": " + key))
                        .toList(),
                origin);
    }

    private String textOf(Object value, OptionSpec option, String where) {
        Class<?> type = option.auxiliaryTypes()[0];
        // As a number, 1.10 or 1_000 would not come back as it was written.
        boolean wantsText = type == String.class || type == Path.class;
        if (value instanceof TomlArray
                || value instanceof TomlTable
                || (wantsText && (value instanceof Number || value instanceof Boolean))) {
            throw new UsageException(where + " is text; put it in quotes");
        }
        try {
            return type == Path.class ? path.resolveSibling(value.toString()).toString() : value.toString();
        } catch (InvalidPathException e) {
            throw new UsageException(where + " is not a path: " + e.getReason());
        }
    }

    private String guessInside(String name, TomlTable table) {
        String first = table.keySet().stream().findFirst().orElse(name);
        return guess(options.containsKey(name + "-" + first) ? name + "-" + first : first);
    }

    private String guess(String key) {
        return Spelling.nearest(key, options.keySet())
                .map(name -> "; did you mean " + name + "?")
                .orElse("; the keys are the flags that `--help` lists for this command, without their first dashes");
    }
}
