package dev.waystation.examples.skirmish.rules;

import java.util.List;

/**
 * What a turn led to.
 *
 * @param craters where shells fell; empty if the battle has moved to another field
 * @param news what happened, in words that include the players' names
 */
public record Outcome(Battle battle, List<Square> craters, List<String> news) {
    /** A battle before anything has happened in it. */
    public static Outcome quiet(Battle battle) {
        return new Outcome(battle, List.of(), List.of());
    }
}
