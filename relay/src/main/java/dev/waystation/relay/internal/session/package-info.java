/** A player's conversation with the hub, and what it has said of the others. It uses {@code settings}. */
@NullMarked
package dev.waystation.relay.internal.session;

import org.jspecify.annotations.NullMarked;
