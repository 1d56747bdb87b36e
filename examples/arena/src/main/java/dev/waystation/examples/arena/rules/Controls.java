package dev.waystation.examples.arena.rules;

/** What a player or a bot wants in one frame. Only the direction of the thrust counts. */
public record Controls(Point thrust, boolean dash, boolean ready) {}
