package dev.waystation.relay.transport;

import dev.waystation.relay.transport.WorldStorage.Sighting;

/**
 * One line of a hub's roster.
 *
 * @param handle as they named themselves, so escape it before showing it
 */
public record KnownPlayer(String handle, Sighting sighting) {}
