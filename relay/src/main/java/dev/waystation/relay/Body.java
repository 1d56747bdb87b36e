package dev.waystation.relay;

import dev.waystation.protocol.relay.Vec3;

/** A body that craft can orbit: its gravitational parameter, and where it is now. */
public record Body(double mu, Vec3 position) {}
