/** Two-body motion, orbital elements and arithmetic on sim time. It uses no other internal package. */
@NullMarked
package dev.waystation.relay.internal.orbit;

import org.jspecify.annotations.NullMarked;
