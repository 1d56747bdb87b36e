/**
 * The command {@code chat}. It uses {@code client}, {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.chat;

import org.jspecify.annotations.NullMarked;
