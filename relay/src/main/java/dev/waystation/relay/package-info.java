/**
 * The player's side of the relay. Start with {@link dev.waystation.relay.Relay}, which does everything in one call per
 * tick. Nothing here starts a thread or reads a clock. Records are immutable; every other object belongs to the game's
 * thread, and calls the game's world only from inside its own methods.
 */
@NullMarked
package dev.waystation.relay;

import org.jspecify.annotations.NullMarked;
