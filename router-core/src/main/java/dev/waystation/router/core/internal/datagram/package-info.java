/** The router's end of the datagram lane: each key's last value, and the path to each member. */
@NullMarked
package dev.waystation.router.core.internal.datagram;

import org.jspecify.annotations.NullMarked;
