package dev.waystation.examples.skirmish;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * What the player asked for on the command line.
 *
 * @param startAt a host starts by itself when this many players are there; 0 if it waits to be told
 * @param seeds gives the seed of each new world
 * @param autopilot whether the AI plays for this player, thinking for {@code pace} in each turn
 */
record Plan(
        String name,
        Opening opening,
        int startAt,
        int turns,
        LongSupplier seeds,
        boolean autopilot,
        Duration pace,
        Door door) {
    /** What to do first. */
    enum Opening {
        ASK,
        HOST,
        JOIN,
        INVITE,
        QUICK,
        REJOIN,
        RESUME
    }
}
