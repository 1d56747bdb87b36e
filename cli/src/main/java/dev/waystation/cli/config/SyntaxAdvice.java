package dev.waystation.cli.config;

import java.util.List;
import java.util.Map;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Words the TOML parser's first error for people who do not know TOML. The parser's own message is never shown, since it quotes
 * the text that it stopped at, which could be a secret.
 */
final class SyntaxAdvice {
    private static final String GENERAL = "this is not TOML; write one key = \"value\" on each line";

    private SyntaxAdvice() {}

    /** Starts with the line's number. */
    static String explain(String text, TomlParseResult failed, Map<String, OptionSpec> options) {
        TomlParseError error = failed.errors().get(0);
        TomlPosition place = error.position();
        String line = text.lines().skip(place.line() - 1L).findFirst().orElse("");
        int stop = line.offsetByCodePoints(0, Math.min(place.column() - 1, line.codePointCount(0, line.length())));
        String before = line.substring(0, stop);
        char found = stop < line.length() ? line.charAt(stop) : '\n';
        String key = line.split("[=:]", 2)[0].replaceAll("[\"']", "").strip();
        OptionSpec option = options.get(key);
        TomlPosition earlier = failed.inputPositionOf(List.of(key));

        String advice;
        if (found != ' ' && Character.isSpaceChar(found)) {
            advice =
                    "it has a space that is not a plain one, as when it was copied from a web page; type the line again";
        } else if (option == null) {
            advice = GENERAL;
        } else if (earlier != null && earlier.line() < place.line()) {
            advice = key + " is set on line " + earlier.line() + " already; keep one of the two";
        } else {
            advice = onValue(key, option, before, found);
        }
        return "line " + place.line() + ": " + advice;
    }

    /** The parser took {@code before}, and stopped at {@code found}. */
    private static String onValue(String key, OptionSpec option, String before, char found) {
        if (found == ':' && !before.contains("=")) {
            return "write " + key + " = in place of " + key + ":";
        }
        String value = before.substring(before.indexOf('=') + 1).strip();
        if (value.isEmpty() && (found == '\n' || found == '#')) {
            return key + " has no value; give it one, or remove the line";
        } else if (found == '\\') {
            return "put the value of " + key + " in single quotes, in which a backslash is only a backslash";
        } else if (option.typeInfo().isBoolean()) {
            return key + " must be true or false, in small letters";
        }
        return value.matches("[\"'\\[{].*")
                ? GENERAL
                : "put the value of " + key + " in straight quotes, as in " + key + " = \"...\"";
    }
}
