package dev.waystation.router.core.internal.port;

/** What a saved state holds. Once its longest grace has passed, nobody is waiting for it. */
public record SaveSummary(int sessions, int players, int longestGraceMillis) {}
