/** The datagram lane on real sockets, beside reliable messages and bare UDP. Run it with {@code benchmarks/lane}. */
@NullMarked
package dev.waystation.benchmarks.lane;

import org.jspecify.annotations.NullMarked;
