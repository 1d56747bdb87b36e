package dev.waystation.relay;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** The luck of one simulated run, and a record of what the run has reached. */
final class Faults {
    /** A rule of custody that a run can be made to break, to show that the checks would notice. */
    enum Broken {
        NOTHING,
        SAVING_BEFORE_SENDING,
        STORING_BEFORE_CONFIRMING,
        DROPPING_A_RECLAIMED_STACK,
        REFUSING_AN_OLD_SAVE,
        NAMING_THE_SAVES_DOCKS
    }

    /** A player's process dying in the middle of a call. */
    static final class PlayerCrash extends RuntimeException {}

    /** The hub's process dying in the middle of a call. */
    static final class HubCrash extends RuntimeException {}

    final Set<String> reached = new HashSet<>();
    final Random random;
    final Broken broken;
    boolean enabled;

    private final double rate;

    Faults(long seed, Broken broken) {
        // Scrambled, because the first values of a Random hardly differ between neighbouring seeds.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.broken = broken;
        this.rate = 0.01 + 0.14 * random.nextDouble();
    }

    /** Whether a fault happens now. Its chance is the weight times this run's rate of 1 to 15%. */
    boolean strikes(String fault, double weight) {
        boolean strikes = enabled && random.nextDouble() < rate * weight;
        if (strikes) {
            reached.add(fault);
        }
        return strikes;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    <T> T takeAny(List<T> choices) {
        return choices.remove(random.nextInt(choices.size()));
    }
}
