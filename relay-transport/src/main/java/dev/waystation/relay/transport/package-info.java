/** The relay over the network: a player's link, the hub at its other end, and the keys by which they know each other. */
@NullMarked
package dev.waystation.relay.transport;

import org.jspecify.annotations.NullMarked;
