/** The window, on libGDX. Every shape is drawn by code. */
@NullMarked
package dev.waystation.examples.arena.screen;

import org.jspecify.annotations.NullMarked;
