/**
 * The command {@code serve}: its options, and a router's life from the start through reloads to the stop. It uses {@code
 * admin}, {@code log}, {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.serve;

import org.jspecify.annotations.NullMarked;
