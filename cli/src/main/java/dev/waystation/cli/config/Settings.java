package dev.waystation.cli.config;

import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** A command's options, of which {@link ConfigSources} makes each a variable and a key of the settings file too. */
public interface Settings {
    /** Picocli's model of the options, through which it sets them. Each call returns the same one. */
    CommandSpec spec();

    /** The value in effect for a key, where that may follow from other settings. Empty if it is the option's own. */
    default Optional<String> derivedValue(String key) {
        return Optional.empty();
    }
}
