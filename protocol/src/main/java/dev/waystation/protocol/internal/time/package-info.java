/** Arithmetic on time, with no clock: durations, and the pauses between attempts. It uses no other package. */
@NullMarked
package dev.waystation.protocol.internal.time;

import org.jspecify.annotations.NullMarked;
