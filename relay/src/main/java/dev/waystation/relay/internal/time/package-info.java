/** Shared time: coupling, sync, the rendezvous, and the rate that follows from them. It uses {@code ghost} and {@code session}. */
@NullMarked
package dev.waystation.relay.internal.time;

import org.jspecify.annotations.NullMarked;
