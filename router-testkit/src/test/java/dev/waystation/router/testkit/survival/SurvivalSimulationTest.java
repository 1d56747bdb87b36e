package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.testkit.survival.Simulation.Fault;
import dev.waystation.router.testkit.survival.Simulation.Phase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code -Dsurvival.runs=100000} makes it long, and {@code -Dsurvival.firstSeed=N -Dsurvival.runs=1} replays one run. */
class SurvivalSimulationTest {
    private static final int QUICK_RUNS = 200;

    /** It goes on past a seed that fails, so that one long run finds faults of several kinds. */
    private static final int MAX_FAILURES = 10;

    /** {@code -Dsurvival.stride=1} leaves out no step. */
    private static final int STRIDE = Integer.getInteger("survival.stride", 23);

    /** Of all pairs of a second fault and its step, for every size of game, every so manyth is run. */
    private static final int PAIR_STRIDE = Integer.getInteger("survival.pairStride", 2503);

    private static final long[] SWEPT_SEEDS = seedsOf(5);

    @Test
    void routerIsKilledAtEveryStep() {
        for (long seed : SWEPT_SEEDS) {
            for (int step = 0; step < 400; step += STRIDE) {
                Simulation run = new Simulation(seed)
                        .run(Fault.NONE, Fault.ROUTER_KILLED, step, Fault.NONE, Phase.INTERRUPTED, 0);

                assertThat(run.recoveries).isEqualTo(1);
            }
        }
    }

    @Test
    void successorIsKilledAtEveryStepOfTheRecovery() {
        for (long seed : SWEPT_SEEDS) {
            Set<Integer> recoveries = new HashSet<>();
            for (int step = 0; step < 800; step += STRIDE) {
                recoveries.add(new Simulation(seed)
                        .run(Fault.NONE, Fault.ROUTER_KILLED, 200, Fault.ROUTER_KILLED, Phase.GATHERING, step)
                        .recoveries);
            }

            assertThat(recoveries)
                    .as("kills before and after the first epoch has started")
                    .containsOnly(1, 2);
        }
    }

    @Test
    void anythingFailsAtEveryStepOfTheRecovery() {
        int pair = 0;
        int recoveries = 0;
        for (int size = 2; size <= 8; size++) {
            for (long seed : seedsOf(size)) {
                for (Fault second : Fault.values()) {
                    for (int step = 0; step < 100 * size; step++) {
                        if (pair++ % PAIR_STRIDE == 0) {
                            recoveries += new Simulation(seed)
                                    .run(Fault.NONE, Fault.ROUTER_KILLED, 200, second, Phase.GATHERING, step)
                                    .recoveries;
                        }
                    }
                }
            }
        }

        assertThat(recoveries).isGreaterThan(pair / PAIR_STRIDE / 2);
    }

    /** The second successor asks before the first, and has its own player's report. */
    @Test
    void playerWhoCommittedToTheLosingRivalTakesPartAllTheSame() {
        Simulation run = new Simulation(11_136).run();

        assertThat(run.toString()).contains("committed to another successor", "with 7 of its 8 members");
    }

    /** The first successor dies, and of two others the one with the lower round has the quorum. */
    @Test
    void playerWhoCommittedToARivalsHigherRoundIsNotLeftBehind() {
        Simulation run = new Simulation(38_468).run();

        assertThat(run.toString()).contains("committed to another successor", "with 6 of its 8 members");
    }

    /** The first successor dies just after it has told one player where its seat is. */
    @Test
    void playerWhoHadLeftForADeadRivalIsNotLeftBehind() {
        Simulation run = new Simulation(81_244).run();

        assertThat(run.toString()).contains("or gone", "with 6 of its 8 members");
    }

    @Test
    void thePromiseHoldsWhateverFailsWhenever() {
        int runs = Integer.getInteger("survival.runs", QUICK_RUNS);
        long firstSeed = Long.getLong("survival.firstSeed", 1);
        Map<String, Integer> outcomes = new TreeMap<>();
        List<AssertionError> failures = new ArrayList<>();
        long seed = firstSeed;
        for (; seed < firstSeed + runs && failures.size() < MAX_FAILURES; seed++) {
            try {
                Simulation run = new Simulation(seed).run();
                outcomes.merge("recoveries: " + run.recoveries, 1, Integer::sum);
                outcomes.merge("sessions left: " + run.sessionsLeft, 1, Integer::sum);
            } catch (AssertionError failure) {
                System.out.printf("Seed %d fails%n", seed);
                failures.add(failure);
            }
        }
        System.out.printf("Seeds %d to %d: %s%n", firstSeed, seed - 1, outcomes);
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }

        if (runs >= QUICK_RUNS) {
            assertThat(outcomes).containsKeys("recoveries: 0", "recoveries: 1", "recoveries: 2", "sessions left: 2");
        }
    }

    /** Of a game on a LAN and one on a server, each with this many players. */
    private static long[] seedsOf(int size) {
        return Stream.of(true, false)
                .mapToLong(lan -> LongStream.iterate(1, seed -> seed + 1)
                        .filter(seed -> new Simulation(seed).size == size && new Simulation(seed).lan == lan)
                        .findFirst()
                        .orElseThrow())
                .toArray();
    }
}
