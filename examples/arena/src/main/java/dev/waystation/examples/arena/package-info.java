/** Arena, a real-time game. {@code Netcode} is all that it says to the other players. */
@NullMarked
package dev.waystation.examples.arena;

import org.jspecify.annotations.NullMarked;
