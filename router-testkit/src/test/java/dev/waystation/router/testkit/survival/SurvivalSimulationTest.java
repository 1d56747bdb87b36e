package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** {@code -Dsurvival.runs=100000} makes it long, and {@code -Dsurvival.firstSeed=N -Dsurvival.runs=1} replays one run. */
class SurvivalSimulationTest {
    private static final int QUICK_RUNS = 300;

    @Test
    void thePromiseHoldsWhateverFailsWhenever() {
        int runs = Integer.getInteger("survival.runs", QUICK_RUNS);
        long firstSeed = Long.getLong("survival.firstSeed", 1);
        Map<String, Integer> outcomes = new TreeMap<>();
        for (long seed = firstSeed; seed < firstSeed + runs; seed++) {
            Simulation run = new Simulation(seed).run();
            outcomes.merge("recoveries: " + run.recoveries, 1, Integer::sum);
            outcomes.merge("sessions left: " + run.sessionsLeft, 1, Integer::sum);
        }
        System.out.printf("Seeds %d to %d: %s%n", firstSeed, firstSeed + runs - 1, outcomes);

        if (runs >= QUICK_RUNS) {
            assertThat(outcomes).containsKeys("recoveries: 0", "recoveries: 1", "recoveries: 2", "sessions left: 2");
        }
    }
}
