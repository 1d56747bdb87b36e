package dev.waystation.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.Model.OptionSpec;

/** The settings in a TOML file. No message quotes a line, which could hold a secret. */
final class ConfigFile {
    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*[\"']?([\\w.-]+)[\"']?\\s*([=:])\\s*(.*)");

    private final Path path;
    private final String text;
    private final List<String> lines;
    private final Map<String, OptionSpec> options;

    private ConfigFile(Path path, Map<String, OptionSpec> options) {
        this.path = path;
        this.text = TextFile.read(path);
        this.lines = text.lines().toList();
        this.options = options;
    }

    /** Throws {@link Mistake} for anything but known keys with values of the right kind. */
    static List<Setting> read(Path path, Map<String, OptionSpec> options) {
        ConfigFile file = new ConfigFile(path, options);
        return file.parse().properties().stream()
                .map(entry -> file.settingOf(entry.getKey(), entry.getValue()))
                .toList();
    }

    private JsonNode parse() {
        try {
            return new TomlMapper().readTree(text);
        } catch (JacksonException e) {
            int line = firstBadLine(e);
            String advice = line <= lines.size() ? adviceOn(line) : "";
            throw new Mistake("%s line %d: %s".formatted(path, line, advice.isEmpty() ? describe(e) : advice));
        }
    }

    /** The parser finds a key to be a duplicate only when it has read on to the next one. */
    private int firstBadLine(JacksonException failure) {
        int reported = failure.getLocation() == null ? 1 : failure.getLocation().getLineNr();
        return IntStream.rangeClosed(1, Math.min(reported, lines.size()))
                .filter(line -> failure.getOriginalMessage().startsWith("Duplicate") && isRepeated(line))
                .findFirst()
                .orElse(Math.max(1, Math.min(reported, lines.size())));
    }

    private boolean isRepeated(int line) {
        Matcher parts = ASSIGNMENT.matcher(lines.get(line - 1));
        int first = parts.matches() ? lineOf(parts.group(1)) : 0;
        return first > 0 && first < line;
    }

    private static String describe(JacksonException failure) {
        return "this is not TOML (" + failure.getOriginalMessage() + "); write one key = \"value\" on each line";
    }

    /** For the ways in which people who do not know TOML write it. */
    private String adviceOn(int line) {
        Matcher parts = ASSIGNMENT.matcher(lines.get(line - 1));
        if (lines.get(line - 1).matches("[^\"'#]*[\\h&&[^ \\t]].*")) {
            return "it has a space that is not a plain one, as when it was copied from a web page; type the line again";
        } else if (!parts.matches()) {
            return "";
        }
        String key = parts.group(1);
        String value = parts.group(3);
        if (isRepeated(line)) {
            return key + " is set on line " + lineOf(key) + " already; keep one of the two";
        } else if (parts.group(2).equals(":")) {
            return "write " + key + " = in place of " + key + ":";
        } else if (value.isEmpty() || value.startsWith("#")) {
            return key + " has no value; give it one, or remove the line";
        } else if (value.startsWith("\"") && value.contains("\\")) {
            return "put the value of " + key + " in single quotes, in which a backslash is only a backslash";
        } else if (options.containsKey(key) && options.get(key).typeInfo().isBoolean()) {
            return key + " must be true or false, in small letters";
        }
        return value.matches("[\"'\\[{].*")
                ? ""
                : "put the value of " + key + " in straight quotes, as in " + key + " = \"...\"";
    }

    private Setting settingOf(String key, JsonNode value) {
        int line = lineOf(key);
        String origin = line > 0 ? path + " line " + line : path.toString();
        OptionSpec option = options.get(key);
        if (value.isObject()) {
            throw new Mistake(origin + ": '" + key + "' is a table, and this file has none" + guessInside(key, value));
        }
        if (option == null) {
            throw new Mistake(origin + ": unknown key '" + key + "'" + guess(key));
        }
        if (value.isArray() && !option.isMultiValue()) {
            throw new Mistake(origin + ": " + key + " takes one value, not a list");
        }
        List<String> values = new ArrayList<>();
        for (JsonNode item : value.isArray() ? value : List.of(value)) {
            values.add(textOf(item, option, origin + ": " + key));
        }
        return new Setting(key, values, origin);
    }

    private String textOf(JsonNode value, OptionSpec option, String where) {
        Class<?> type = option.auxiliaryTypes()[0];
        // As a number, 1.10 or 1_000 would not come back as it was written.
        if (value.isContainerNode() || (!value.isTextual() && (type == String.class || type == Path.class))) {
            throw new Mistake(where + " is text; put it in quotes");
        }
        try {
            return type == Path.class ? path.resolveSibling(value.asText()).toString() : value.asText();
        } catch (InvalidPathException e) {
            throw new Mistake(where + " is not a path: " + e.getReason());
        }
    }

    private String guessInside(String table, JsonNode keys) {
        String first = keys.isEmpty() ? table : keys.fieldNames().next();
        return guess(options.containsKey(table + "-" + first) ? table + "-" + first : first);
    }

    private String guess(String key) {
        return Spelling.nearest(key, options.keySet())
                .map(name -> "; did you mean " + name + "?")
                .orElse("; the keys are the flags of `waystation serve --help`, without their first dashes");
    }

    /** The parser keeps no places. Returns 0 for a key that is written in a way that this does not know. */
    private int lineOf(String key) {
        Pattern start = Pattern.compile("[\\s\\[\"']*" + Pattern.quote(key) + "[\"']?\\s*[=.\\]]");
        return 1
                + IntStream.range(0, lines.size())
                        .filter(index -> start.matcher(lines.get(index)).lookingAt())
                        .findFirst()
                        .orElse(-1);
    }
}
