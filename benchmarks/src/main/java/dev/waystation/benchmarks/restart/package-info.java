/** A crowd of TLS players who come back to a router that has been restarted. */
@NullMarked
package dev.waystation.benchmarks.restart;

import org.jspecify.annotations.NullMarked;
