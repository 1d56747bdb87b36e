package dev.waystation.relay;

import dev.waystation.protocol.relay.HubMessage.Status;
import java.time.Duration;
import java.util.Optional;

/**
 * Another player of the shared world.
 *
 * @param handle as they named themselves, so escape it before showing it
 * @param status live, away or offline
 * @param clockGap how far their clock is ahead of the viewer's, negative if behind; empty until they have reported
 */
public record RosterEntry(String owner, String handle, Status status, Optional<Duration> clockGap) {}
