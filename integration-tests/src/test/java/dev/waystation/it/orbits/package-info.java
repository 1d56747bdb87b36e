/** Orbits and the relay as real processes, which are killed. */
@NullMarked
package dev.waystation.it.orbits;

import org.jspecify.annotations.NullMarked;
