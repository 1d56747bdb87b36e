/**
 * The relay's messages as plain values. All are immutable, so any thread may use them, and valid once built: a
 * constructor throws {@link IllegalArgumentException} with the name of the field at fault. Units are metres, seconds
 * and radians. Craft ids are unsigned.
 *
 * <p>An <em>owner</em> is a player's lasting id, and a <em>handle</em> the name that they chose. A game needs only
 * {@code CraftState}, {@code Vec3}, {@code GameBytes}, {@code Refusal} and {@code DockRecord}; the rest is for transports
 * and storage.
 */
@NullMarked
package dev.waystation.protocol.relay;

import org.jspecify.annotations.NullMarked;
