package dev.waystation.examples.arena.rules;

/** Who has a gem, and since when. It has no points while it is carried, and is safe once it has some. */
public record Claim(int match, int holder, int points, double since) {}
