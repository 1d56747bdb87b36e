/**
 * How a connection gets a player: a new one by HELLO, or one who is back by RESUME or REJOIN. It may use {@code fleet}
 * and what that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.handshake;

import org.jspecify.annotations.NullMarked;
