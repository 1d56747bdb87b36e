/** The example game, played by real processes. */
@NullMarked
package dev.waystation.it.skirmish;

import org.jspecify.annotations.NullMarked;
