/**
 * The options of an admin port, and how to open one and to ask one. It uses {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.admin;

import org.jspecify.annotations.NullMarked;
