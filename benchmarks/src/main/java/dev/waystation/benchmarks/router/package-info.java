/** The codec and the core, which have no public API to go through, and the client, which has. */
@NullMarked
package dev.waystation.benchmarks.router;

import org.jspecify.annotations.NullMarked;
