/** The planet, the craft and their physics, behind the relay's port. */
@NullMarked
package dev.waystation.examples.orbits.world;

import org.jspecify.annotations.NullMarked;
