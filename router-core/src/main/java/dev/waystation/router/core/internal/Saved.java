package dev.waystation.router.core.internal;

/** What a saved state holds. Once its longest grace has passed, nobody is waiting for it. */
public record Saved(int sessions, int players, int longestGraceMillis) {}
