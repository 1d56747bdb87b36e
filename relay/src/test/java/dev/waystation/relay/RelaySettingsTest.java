package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.relay.Table.Seat;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RelaySettingsTest {
    private static final RelaySettings DEFAULTS = RelaySettings.DEFAULTS;

    @Test
    void aGameCanChangeTheConstantsWithoutChangingTheDefaults() {
        Table table = new Table();
        table.settings = DEFAULTS.withCoupling(1e6, 2000, 2e6, 3000)
                .withSubspaceWindow(Duration.ofSeconds(10))
                .withContact(2000, 5)
                .withSeparationPush(3000, 1);
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 500_000);
        table.run(3);
        table.seats.forEach(seat -> seat.world.selectedWarp = 1000);
        table.run(20);
        assertThat(ada.frame.warp()).as("half the window per tick").isEqualTo(100);

        table.seats.forEach(seat -> seat.world.selectedWarp = 1);
        table.run(2);
        bob.world.change(1, craft -> craft.with(ada.motionAt(bob.world.time.plusMillis(200))));
        table.run(5);
        Seat owner = ada.parts().isEmpty() ? bob : ada;
        accepted(owner.docks().requestRelease(0));
        table.run(2);
        assertThat(ada.rangeTo(bob)).isCloseTo(3000, within(10.0));
        assertThat(List.of(DEFAULTS.tuning.contactRange, DEFAULTS.tuning.stepCap()))
                .containsExactly(50.0, 1200.0);
    }

    @Test
    void badValuesAreRefusedByName() {
        assertThatThrownBy(() -> DEFAULTS.withTick(Duration.ofMillis(-50)))
                .hasMessageMatching("tick is -0.05\\d*; it must be above 0 and finite");
        assertThatThrownBy(() -> DEFAULTS.withContact(Double.NaN, 1))
                .hasMessage("contact range is NaN; it must be above 0 and finite");
        assertThatThrownBy(() -> DEFAULTS.withWarpLadder(List.of(10.0, 1.0)))
                .hasMessage("warp ladder [10.0, 1.0] must rise");
        assertThatThrownBy(() -> DEFAULTS.withCoupling(2, 2, 1, 2)).hasMessageContaining("narrower");
    }

    @Test
    void theSettingsCanBeReadBack() {
        RelaySettings settings = DEFAULTS.withTick(Duration.ofMillis(20))
                .withCoupling(1, 2, 3, 4)
                .withMaxReportsPerSecond(20)
                .withPendingTimeout(Duration.ofDays(400), Duration.ofMillis(1500));

        assertThat(List.of(
                        settings.heartbeat(),
                        settings.tick(),
                        settings.pendingTimeout(),
                        settings.pendingWallTimeout()))
                .containsExactly(
                        Duration.ofSeconds(5), Duration.ofMillis(20), Duration.ofDays(400), Duration.ofMillis(1500));
        assertThat(List.of(
                        settings.couplingRange(),
                        settings.couplingSpeed(),
                        settings.stayRange(),
                        settings.staySpeed(),
                        settings.maxReportsPerSecond()))
                .containsExactly(1.0, 2.0, 3.0, 4.0, 20.0);
    }
}
