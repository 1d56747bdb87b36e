/** What the relay costs a player each tick. */
@NullMarked
package dev.waystation.benchmarks.relay;

import org.jspecify.annotations.NullMarked;
