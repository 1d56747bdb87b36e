/**
 * The process's streams, arguments and signals, and how tables, figures and a user's mistakes are shown. It uses no other
 * package of the command.
 */
@NullMarked
package dev.waystation.cli.terminal;

import org.jspecify.annotations.NullMarked;
