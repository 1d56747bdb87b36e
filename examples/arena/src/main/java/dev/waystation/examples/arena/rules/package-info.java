/** The rules and the bots, which know of neither the network nor the screen. Times are in seconds. */
@NullMarked
package dev.waystation.examples.arena.rules;

import org.jspecify.annotations.NullMarked;
