package dev.waystation.protocol.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class CraftReportTest {
    private static CraftState craft(long id, String name) {
        return CraftState.flying(id, name, "Sol", "earth", Vec3.ZERO, Vec3.ZERO);
    }

    @Test
    void theActiveCraftIsTheFirstWithItsIdOrElseTheFirst() {
        assertThat(CraftReport.of("", Instant.MAX, List.of(craft(-1, "a"), craft(0, "b"), craft(0, "c")))
                        .activeCraft())
                .contains(craft(0, "b"));
        assertThat(CraftReport.of("", Instant.MAX, List.of(craft(-1, "a"), craft(2, "b")))
                        .activeCraft())
                .contains(craft(-1, "a"));
        assertThat(CraftReport.of("", Instant.MAX, List.of()).activeCraft()).isEmpty();
    }

    @Test
    void laterChangesToTheCallersListDoNotShowThrough() {
        List<CraftState> fleet = new ArrayList<>(List.of(craft(1, "a")));
        CraftReport report = CraftReport.of("ada", Instant.EPOCH, fleet);
        fleet.clear();
        assertThat(report.crafts()).hasSize(1);
    }

    @Test
    void badValuesAreRefusedByName() {
        assertThatThrownBy(() -> new Vec3(0, Double.NaN, 0)).hasMessage("y is NaN; it must be a finite number");
        assertThatThrownBy(() -> craft(1, "x".repeat(257))).hasMessage("name has 257 characters; the limit is 256");
        assertThatThrownBy(() -> CraftReport.of("ada", Instant.EPOCH, Collections.nCopies(1025, craft(1, "a"))))
                .hasMessage("crafts has 1025 entries; the limit is 1024");
    }
}
