package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;

/**
 * Another player's craft, carried to the viewer's time.
 *
 * @param handle empty if unknown
 * @param craft as it was reported: its id, name, glyph, primary and extra bytes
 * @param relPos relative to the primary, as is {@code vel}
 * @param pos in the frame of {@link Body#position}
 */
public record Ghost(String owner, String handle, CraftState craft, Vec3 relPos, Vec3 vel, Vec3 pos) {}
