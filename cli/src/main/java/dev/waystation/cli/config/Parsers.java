package dev.waystation.cli.config;

import picocli.CommandLine;

/** How picocli is set up, for the command line and for the settings that are turned into one. */
public final class Parsers {
    /** Equal to no argument, so that {@code serve} takes {@code --} like any other word, as the stock router does. */
    public static final String NO_ARGUMENT = "\0";

    private Parsers() {}

    /** The last of two values wins, and a value is only a value, whatever it looks like. */
    public static CommandLine lenient(CommandLine commands) {
        return commands.setOverwrittenOptionsAllowed(true)
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }
}
