/**
 * The relay's messages as plain values. All are immutable, so any thread may use them, and valid once built: a
 * constructor throws {@link IllegalArgumentException} with the name of the field at fault. Units are metres, seconds
 * and radians. Craft ids are unsigned.
 */
@NullMarked
package dev.waystation.protocol.relay;

import org.jspecify.annotations.NullMarked;
