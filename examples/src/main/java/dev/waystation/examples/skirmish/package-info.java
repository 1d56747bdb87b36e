/** Skirmish, a tank game for the terminal. Start reading at {@code Skirmish}; the netcode is in {@code Lobby} and {@code Match}. */
@NullMarked
package dev.waystation.examples.skirmish;

import org.jspecify.annotations.NullMarked;
