/** Slow, stalled and hostile clients against a router process. */
@NullMarked
package dev.waystation.it.sockets;

import org.jspecify.annotations.NullMarked;
