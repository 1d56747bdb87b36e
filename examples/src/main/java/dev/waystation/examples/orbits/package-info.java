/** Orbits, a game of rendezvous and docking. Start reading at {@code world.World} and {@code flight.Flight}. */
@NullMarked
package dev.waystation.examples.orbits;

import org.jspecify.annotations.NullMarked;
