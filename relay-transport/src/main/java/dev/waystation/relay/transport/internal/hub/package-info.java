/** The hub's end of the session: who is logged in, what each is sent, and the thread that waits for storage. It uses {@code wire}. */
@NullMarked
package dev.waystation.relay.transport.internal.hub;

import org.jspecify.annotations.NullMarked;
