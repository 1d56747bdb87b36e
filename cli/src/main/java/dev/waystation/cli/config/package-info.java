/**
 * How settings are read from flags, variables and a TOML file, and their values from text. It knows no command's options,
 * and uses only {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.config;

import org.jspecify.annotations.NullMarked;
