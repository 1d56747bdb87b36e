/** A router's limits, and the counters that show when they are reached. */
@NullMarked
package dev.waystation.router.core;

import org.jspecify.annotations.NullMarked;
