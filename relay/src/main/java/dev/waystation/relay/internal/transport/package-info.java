/** What the hub offers to the transport module beyond its API. */
@NullMarked
package dev.waystation.relay.internal.transport;

import org.jspecify.annotations.NullMarked;
