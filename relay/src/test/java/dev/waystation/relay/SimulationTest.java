package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    @Test
    void everyPartHasOneHolderAndGoesHomeOnceTheFaultsStop() throws IOException {
        long first = Long.getLong("relay.firstSeed", 0);
        int runs = Integer.getInteger("relay.runs", 2_000);
        Map<String, Integer> reached = new TreeMap<>();
        for (long seed = first; seed < first + runs; seed++) {
            Simulation simulation = new Simulation(seed, Simulation.Broken.NOTHING);
            try {
                simulation.run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("replay with -Drelay.runs=1 -Drelay.firstSeed=" + seed, e);
            }
            simulation.reached.forEach((event, count) -> reached.merge(event, count, Integer::sum));
        }
        System.out.println(runs + " runs from seed " + first + " reached " + reached);
        if (runs >= 100) {
            assertThat(reached)
                    .containsKeys(
                            "DOCKED",
                            "UNDOCKED",
                            "TRANSFER",
                            "PARCEL_RETURNED",
                            "CONTROL_RECLAIMED",
                            "DOCK_CANCELLED",
                            "DOCK_DECLINED",
                            "SAVE_FAILED",
                            "rejected move");
        }
        assertThat(reached).doesNotContainKey("DOCK_LOST");
    }

    @ParameterizedTest
    @EnumSource(names = "NOTHING", mode = EnumSource.Mode.EXCLUDE)
    void aBrokenRuleIsCaught(Simulation.Broken rule) {
        assertThatThrownBy(() -> {
                    for (int seed = 0; seed < 50; seed++) {
                        new Simulation(seed, rule).run();
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("the parts held are");
    }
}
