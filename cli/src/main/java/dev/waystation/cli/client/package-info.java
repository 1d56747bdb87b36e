/**
 * The commands {@code browse} and {@code ping}, and the options with which a client finds a router and is let in. It uses
 * {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.client;

import org.jspecify.annotations.NullMarked;
