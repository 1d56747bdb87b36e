/** How a fleet's answers depend on the size of its directory. */
@NullMarked
package dev.waystation.benchmarks.fleet;

import org.jspecify.annotations.NullMarked;
