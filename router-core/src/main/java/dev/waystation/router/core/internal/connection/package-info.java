/**
 * Sockets and the links that they are attached to: their states, output, heartbeats, held seats and closing. It knows
 * nothing of sessions, and may use {@code port}, {@code memory} and {@code limit}.
 */
@NullMarked
package dev.waystation.router.core.internal.connection;

import org.jspecify.annotations.NullMarked;
