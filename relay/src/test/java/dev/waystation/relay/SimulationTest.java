package dev.waystation.relay;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waystation.relay.Faults.Broken;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    /** Too few runs to hold to a share, as when one seed is replayed. */
    private static final int MIN_RUNS_FOR_SHARES = 500;

    private static final List<String> IN_A_FIFTH_OF_RUNS = List.of(
            "move OFFER",
            "move FUSE",
            "move UNDOCK",
            "move RELEASE",
            "move HAND_OVER",
            "move TAKE_STACK",
            "move TAKE_HOME",
            "move DROP_STALE",
            "chip CONTROL_RECLAIMED",
            "message dropped",
            "message repeated",
            "message delayed",
            "write failed",
            "write landed unconfirmed",
            "save failed",
            "hub crashed between steps",
            "player crashed between steps",
            "player crashed after a save",
            "player crashed after sending");

    private static final List<String> IN_A_FIFTIETH_OF_RUNS = List.of(
            "move ATTACH",
            "move rejected",
            "chip PARCEL_RETURNED",
            "chip DOCK_CANCELLED",
            "chip DOCK_DECLINED",
            "hub crashed before a write",
            "hub crashed after a write",
            "player crashed before a save",
            "older save let in",
            "older save STALE_SAVE");

    @Test
    void everyPartHasOneHolderAndGoesHomeOnceTheFaultsStop() {
        long first = Long.getLong("relay.firstSeed", 0);
        int runs = Integer.getInteger("relay.runs", 2_000);
        Map<String, Long> runsReaching = LongStream.range(first, first + runs)
                .parallel()
                .mapToObj(SimulationTest::play)
                .flatMap(Set::stream)
                .collect(groupingBy(event -> event, TreeMap::new, counting()));
        System.out.println("Of " + runs + " runs from seed " + first + ", so many reached " + runsReaching);
        if (runs >= MIN_RUNS_FOR_SHARES) {
            assertThat(IN_A_FIFTH_OF_RUNS).allMatch(event -> runsReaching.getOrDefault(event, 0L) >= runs / 5);
            assertThat(IN_A_FIFTIETH_OF_RUNS).allMatch(event -> runsReaching.getOrDefault(event, 0L) >= runs / 50);
        }
    }

    private static Set<String> play(long seed) {
        try {
            return new Simulation(seed, Broken.NOTHING).run();
        } catch (AssertionError | IOException | RuntimeException e) {
            throw new AssertionError("replay with -Drelay.runs=1 -Drelay.firstSeed=" + seed, e);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "NOTHING", mode = EnumSource.Mode.EXCLUDE)
    void aBrokenRuleIsCaught(Broken rule) {
        assertThat(LongStream.range(0, 50).mapToObj(seed -> catchThrowable(() -> new Simulation(seed, rule).run())))
                .anySatisfy(failure -> assertThat(failure).hasMessageStartingWith("the parts held are"));
    }
}
