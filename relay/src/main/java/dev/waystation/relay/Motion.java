package dev.waystation.relay;

import dev.waystation.protocol.relay.Vec3;

/** A position and a velocity relative to a primary. */
public record Motion(Vec3 r, Vec3 v) {}
