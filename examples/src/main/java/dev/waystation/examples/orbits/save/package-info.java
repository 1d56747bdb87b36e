/** Saves on disk. */
@NullMarked
package dev.waystation.examples.orbits.save;

import org.jspecify.annotations.NullMarked;
