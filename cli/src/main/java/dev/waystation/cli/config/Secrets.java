package dev.waystation.cli.config;

import java.util.regex.Pattern;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps secrets out of what is printed. */
final class Secrets {
    static final String HIDDEN = "(hidden)";

    /** To the next {@code &}, since a password may hold a semicolon, which other drivers end a parameter with. */
    private static final Pattern PARAMETER = Pattern.compile("(?i)((?:password|pwd|secret|token)\\w*=)[^&]*");

    private static final Pattern USER_AND_PASSWORD = Pattern.compile("(//[^/:@?]*:)[^?]*(?=@)");

    private Secrets() {}

    /** A value as it may be shown: none of a {@link Secret}, and a URL without its passwords. */
    static String mask(OptionSpec option, String value) {
        if (Setting.annotationOf(option, Secret.class).isPresent()) {
            return HIDDEN;
        }
        String masked = PARAMETER.matcher(value).replaceAll("$1" + HIDDEN);
        return USER_AND_PASSWORD.matcher(masked).replaceAll("$1" + HIDDEN);
    }
}
