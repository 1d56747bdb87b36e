package dev.waystation.router.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Reason;
import dev.waystation.router.core.Counter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * {@code -Dsimulation.steps=N} runs seed after seed until the players have done N things, starting from
 * {@code -Dsimulation.firstSeed}. {@code -Dsimulation.seed=S} replays one seed.
 */
class SimulationTest {
    private static final long QUICK_STEPS = 50_000;

    @Test
    void promisesHoldWhileEveryLimitBites() {
        String replay = System.getProperty("simulation.seed");
        if (replay != null) {
            // The run audits itself, but one seed need not reach every limit.
            Simulation.run(Long.parseLong(replay));
            return;
        }
        long wanted = Long.parseLong(System.getProperty("simulation.steps", Long.toString(QUICK_STEPS)));
        long firstSeed = Long.parseLong(System.getProperty("simulation.firstSeed", "1"));
        Map<Counter, Long> totals = new EnumMap<>(Counter.class);
        Set<Reason.Kind> reasons = EnumSet.noneOf(Reason.Kind.class);
        Map<Situation, Long> situations = new EnumMap<>(Situation.class);
        long seed = firstSeed;
        long steps = 0;
        long events = 0;
        while (steps < wanted) {
            Simulation run = Simulation.run(seed++);
            run.operator.counters().forEach((counter, count) -> totals.merge(counter, count, Long::sum));
            run.ledger.all().forEach(seat -> reasons.add(seat.closedAs));
            steps += run.steps;
            events += run.events;
            run.ledger.situations.forEach((situation, count) -> situations.merge(situation, count, Long::sum));
        }
        System.out.printf(
                "Seeds %d to %d: %d steps, %d events%n%s%n%s%n",
                firstSeed, seed - 1, steps, events, situations, totals);

        assertThat(situations).containsOnlyKeys(Situation.values());
        assertThat(List.of(
                        Counter.HELD_BACK,
                        Counter.CLOSED_TOO_SLOW,
                        Counter.CLOSED_OUT_OF_MEMORY,
                        Counter.SLOWED_CONTROL,
                        Counter.SLOWED_INFLATE,
                        Counter.CLOSED_LOST,
                        Counter.CLOSED_DEAD,
                        Counter.CLOSED_SILENT,
                        Counter.WENT_AWAY,
                        Counter.RESUMES,
                        Counter.REJOINS,
                        Counter.CLOSED_GRACE_OVER,
                        Counter.CLOSED_NO_SEAT,
                        Counter.LINGER_EXPIRED))
                .allSatisfy(counter -> assertThat(totals.get(counter)).isPositive());
        assertThat(reasons)
                .contains(
                        Reason.Kind.LEFT,
                        Reason.Kind.REMOVED,
                        Reason.Kind.BANNED,
                        Reason.Kind.SEAT_LOST,
                        Reason.Kind.WRONG_PASSWORD,
                        Reason.Kind.SESSION_ENDED,
                        Reason.Kind.SESSION_LOCKED,
                        Reason.Kind.SESSION_FULL,
                        Reason.Kind.TOO_SLOW,
                        Reason.Kind.ROUTER_FULL,
                        Reason.Kind.ROUTER_LOST);
    }

    @Test
    void oneSeedReplaysExactly() {
        List<String> first = transcript(Simulation.run(7));

        assertThat(transcript(Simulation.run(7))).isEqualTo(first);
    }

    private static List<String> transcript(Simulation run) {
        List<String> seats = run.ledger.all().stream()
                .map(seat -> seat + " saw " + seat.seen + " and closed as " + seat.closedAs)
                .toList();
        return List.of(
                run.events + " events",
                run.router.counters().toString(),
                run.router.log().toString(),
                seats.toString());
    }
}
