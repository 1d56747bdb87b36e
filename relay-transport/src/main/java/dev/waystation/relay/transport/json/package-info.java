/** The relay's values as JSON, for the wire and for storage. */
@NullMarked
package dev.waystation.relay.transport.json;

import org.jspecify.annotations.NullMarked;
