/** What a Java developer might write in place of the router, for the yardstick to measure beside it. */
@NullMarked
package dev.waystation.benchmarks.kryonet;

import org.jspecify.annotations.NullMarked;
