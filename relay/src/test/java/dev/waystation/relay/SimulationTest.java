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
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final int RUNS = Integer.getInteger("relay.runs", 2_000);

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

    private static final List<String> IN_A_TENTH_OF_RUNS_WITH_ACCIDENTS = List.of(
            "backup restored",
            "save lost, player starts afresh",
            "save lost, host resets",
            "lost key FOREIGN_SAVE",
            "host forgets a player who comes back",
            "incident SAVE_AHEAD",
            "incident RESET",
            "incident REMOVED",
            "chip WORLD_RESTORED",
            "chip HAND_OVER_DELAYED");

    @Test
    void everyPartHasOneHolderAndGoesHomeOnceTheFaultsStop() {
        Map<String, Long> runsReaching = playAll(false);

        if (RUNS >= MIN_RUNS_FOR_SHARES) {
            assertThat(IN_A_FIFTH_OF_RUNS).allMatch(event -> runsReaching.getOrDefault(event, 0L) >= RUNS / 5);
            assertThat(IN_A_FIFTIETH_OF_RUNS).allMatch(event -> runsReaching.getOrDefault(event, 0L) >= RUNS / 50);
        }
    }

    @Test
    void afterAccidentsEveryonePlaysOnAndTheHostIsToldOfEveryLossAndDouble() {
        Map<String, Long> runsReaching = playAll(true);

        if (RUNS >= MIN_RUNS_FOR_SHARES) {
            assertThat(IN_A_TENTH_OF_RUNS_WITH_ACCIDENTS)
                    .allMatch(event -> runsReaching.getOrDefault(event, 0L) >= RUNS / 10);
            assertThat(List.of("loss reported", "double reported"))
                    .allMatch(event -> runsReaching.getOrDefault(event, 0L) >= RUNS / 50);
        }
    }

    /** Each needs a rarer chain of accidents than the usual number of runs reaches. */
    @ParameterizedTest
    @ValueSource(longs = {25_153, 27_026, 33_056, 35_157, 90_966})
    void rareAccidentsLeaveNoDockStuckAndNoLossUnreported(long seed) {
        assertThat(play(seed, true)).contains("backup restored");
    }

    private static Map<String, Long> playAll(boolean accidents) {
        long first = Long.getLong("relay.firstSeed", 0);
        Map<String, Long> runsReaching = LongStream.range(first, first + RUNS)
                .parallel()
                .mapToObj(seed -> play(seed, accidents))
                .flatMap(Set::stream)
                .collect(groupingBy(event -> event, TreeMap::new, counting()));
        System.out.println("Of " + RUNS + " runs from seed " + first + ", so many reached " + runsReaching);
        return runsReaching;
    }

    private static Set<String> play(long seed, boolean accidents) {
        try {
            return new Simulation(seed, Broken.NOTHING, accidents).run();
        } catch (AssertionError | IOException | RuntimeException e) {
            throw new AssertionError("replay with -Drelay.runs=1 -Drelay.firstSeed=" + seed, e);
        }
    }

    @Test
    void aHubThatIsNotToldOfASavesDocksIsCaught() {
        assertThat(LongStream.range(0, 50)
                        .mapToObj(seed ->
                                catchThrowable(() -> new Simulation(seed, Broken.NAMING_THE_SAVES_DOCKS, true).run())))
                .anySatisfy(failure -> assertThat(failure).hasMessageContaining("unreported: "));
    }

    @ParameterizedTest
    @EnumSource(
            names = {"NOTHING", "NAMING_THE_SAVES_DOCKS"},
            mode = EnumSource.Mode.EXCLUDE)
    void aBrokenRuleIsCaught(Broken rule) {
        assertThat(LongStream.range(0, 50)
                        .mapToObj(seed -> catchThrowable(() -> new Simulation(seed, rule, false).run())))
                .anySatisfy(failure -> assertThat(failure).hasMessageStartingWith("the parts held are"));
    }
}
