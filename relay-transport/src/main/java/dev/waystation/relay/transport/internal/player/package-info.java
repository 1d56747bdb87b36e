/** A player's end of the session: it connects, logs in, and queues what passes in each direction. It uses {@code wire}. */
@NullMarked
package dev.waystation.relay.transport.internal.player;

import org.jspecify.annotations.NullMarked;
