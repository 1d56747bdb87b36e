/**
 * The path from the bytes that arrive to whoever acts on them, and the one order in which all takes effect. It may use
 * {@code handshake} and what that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.routing;

import org.jspecify.annotations.NullMarked;
