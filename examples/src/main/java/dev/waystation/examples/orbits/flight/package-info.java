/** One player's flight: the tick, the controls, the autopilot and the scripted pilot. Nothing here draws. */
@NullMarked
package dev.waystation.examples.orbits.flight;

import org.jspecify.annotations.NullMarked;
