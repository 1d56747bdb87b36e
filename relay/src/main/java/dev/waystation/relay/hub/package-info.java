/** The hub: the report store and the dock ledger that players share. It has no physics, clock, thread or socket. */
@NullMarked
package dev.waystation.relay.hub;

import org.jspecify.annotations.NullMarked;
