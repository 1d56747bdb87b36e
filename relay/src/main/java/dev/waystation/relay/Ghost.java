package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;

/**
 * Another player's craft, carried to the viewer's time.
 *
 * @param handle as its player named themselves, so escape it; empty if unknown
 * @param craft as it was reported: its id, name, glyph, primary and extra bytes
 * @param motion relative to its primary
 * @param position in the frame of {@link Body#position}
 */
public record Ghost(String owner, String handle, CraftState craft, Motion motion, Vec3 position) {}
