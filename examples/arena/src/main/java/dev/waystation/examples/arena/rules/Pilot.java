package dev.waystation.examples.arena.rules;

/** A player as everyone sees them. One who is away has lost their link, and may come back. */
public record Pilot(int id, String name, boolean ready, boolean away, Ship ship) {}
