/**
 * The command {@code relay}, which runs a world's hub, and its subcommands. It uses {@code admin},
 * {@code log}, {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.relay;

import org.jspecify.annotations.NullMarked;
