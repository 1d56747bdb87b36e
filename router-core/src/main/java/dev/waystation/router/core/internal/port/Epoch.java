package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.internal.crypto.SecretBytes;

/**
 * One stay of a session on one router.
 *
 * @param recoveryId the same in all of the session's epochs, and known only to its members and its routers
 * @param number higher in each later epoch
 */
public record Epoch(SecretBytes recoveryId, long number) {}
