package dev.waystation.cli.config;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What one flag, variable or line of the file says about one option.
 *
 * @param key the option's long name without its dashes
 * @param values one, unless the option takes a list
 * @param origin where it was said, in words for the operator
 */
record Setting(String key, List<String> values, String origin) {
    static final String VARIABLE_PREFIX = "WAYSTATION_";

    /** These say what to do with the settings. */
    private static final Set<String> NOT_SETTINGS = Set.of("help", "config", "check-config");

    /** Every option that can be set, by its key. */
    static Map<String, OptionSpec> optionsOf(CommandSpec command) {
        Map<String, OptionSpec> options = new TreeMap<>();
        command.options().forEach(option -> options.put(keyOf(option), option));
        options.keySet().removeAll(NOT_SETTINGS);
        return options;
    }

    static String keyOf(OptionSpec option) {
        return option.longestName().substring("--".length());
    }

    static <A extends Annotation> Optional<A> annotationOf(OptionSpec option, Class<A> mark) {
        return option.userObject() instanceof AnnotatedElement member
                ? Optional.ofNullable(member.getAnnotation(mark))
                : Optional.empty();
    }

    /** The same as arguments on a command line. */
    List<String> arguments() {
        return values.stream().map(value -> "--" + key + "=" + value).toList();
    }

    @Override
    public String toString() {
        return key + " from " + origin; // The values may be secret.
    }
}
