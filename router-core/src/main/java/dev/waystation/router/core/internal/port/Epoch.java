package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.internal.message.RecoveryIds;

/**
 * One stay of a session on one router.
 *
 * @param ids known only to the session's members and its routers
 * @param number higher in each later epoch
 */
public record Epoch(RecoveryIds ids, long number) {}
