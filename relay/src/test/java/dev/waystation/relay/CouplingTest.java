package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.internal.orbit.SimTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clocks that are bound by being near, and sync, through the per-tick call. */
class CouplingTest {
    private final Table table = new Table();

    private void selectForAll(double rate) {
        table.seats.forEach(seat -> seat.world.selectedWarp = rate);
    }

    private double averageRate(Seat seat) {
        Instant before = seat.world.time;
        table.run(200);
        return SimTime.secondsBetween(before, seat.world.time) / 10;
    }

    @Test
    void coupledPlayersSpeedUpTogetherAndStayCoupled() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(3);
        for (double rate : List.of(100.0, 1000.0, 10.0)) {
            selectForAll(rate);
            table.run(20);
            assertThat(averageRate(ada)).isCloseTo(rate, within(1.0));
        }
        assertThat(List.of(ada.chips, bob.chips)).containsOnly(List.of(Kind.COUPLED));
    }

    @Test
    void lagSlowsAFastPairButNeverPartsIt() {
        table.lagTicks = 2;
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(20);
        selectForAll(1000);
        table.run(20);
        assertThat(averageRate(ada)).isBetween(300.0, 1000.0);
        assertThat(List.of(ada.chips, bob.chips)).containsOnly(List.of(Kind.COUPLED));
    }

    @Test
    @Tag("regression-22")
    void theTopRateCannotTakeACoupledPlayerOutOfTheWindowInOneTick() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(3);
        selectForAll(100_000);
        table.run(20);
        assertThat(ada.frame.warp()).isEqualTo(1200);
        assertThat(averageRate(ada)).isCloseTo(1200, within(10.0));
        assertThat(List.of(ada.chips, bob.chips)).containsOnly(List.of(Kind.COUPLED));
    }

    @Test
    void theSlowestOfAChainWins() {
        Seat ada = table.seat("ada", 0);
        table.seat("bob", 30_000);
        Seat cy = table.seat("cy", 60_000);
        table.run(3);
        selectForAll(100);
        cy.world.selectedWarp = 10;
        table.run(5);
        assertThat(ada.frame.partners()).containsExactly("bob");
        assertThat(ada.frame.warp()).isEqualTo(10);
    }

    @Test
    @Tag("regression-28")
    void aPlayerWhoGoesOfflineClampsNobodyAndGivesOneReleaseChip() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(3);
        ada.world.selectedWarp = 100;
        table.run(2);
        assertThat(ada.frame.warp()).isEqualTo(1);
        bob.leave();
        table.run(5);
        assertThat(ada.frame.warp()).isEqualTo(100);
        assertThat(ada.frame.ghosts()).hasSize(1);
        assertThat(ada.chips).containsExactly(Kind.COUPLED, Kind.UNCOUPLED);
    }

    @Test
    void aPlayerWhomARestartedHubNoLongerKnowsClampsNobody() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(3);
        ada.world.selectedWarp = 100;
        bob.online = false;
        ada.cable.plugInto(Hub.inMemory());
        table.run(102);
        assertThat(ada.frame.ghosts()).isEmpty();
        assertThat(ada.frame.warp()).isEqualTo(100);
    }

    @Test
    void escapingCraftCouple() {
        Seat ada = table.seat("ada", 0);
        table.seat("bob", 4000);
        table.seats.forEach(seat -> seat.world.change(
                1,
                craft -> craft.with(
                        new Motion(craft.motion().r(), craft.motion().v().times(2)))));
        table.run(3);
        assertThat(ada.frame.partners()).containsExactly("bob");
    }

    @Test
    @Tag("regression-34")
    void leavingClearsTheClamp() {
        Seat ada = table.seat("ada", 0);
        table.seat("bob", 4000);
        table.run(3);
        ada.world.selectedWarp = 10_000;
        table.run(2);
        assertThat(ada.frame.warp()).isEqualTo(1);
        ada.leave();
        assertThat(ada.relay.tick(table.nanos).warp()).isEqualTo(10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"far", "near", "landed"})
    void aSyncEndsAtOneTimesWithAChipForEachWhereverTheOtherIs(String where) {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", where.equals("near") ? 4000 : 1e6);
        bob.world.change(
                1, craft -> new ToyCraft(1, craft.parts(), "earth", craft.motion(), where.equals("landed"), false));
        table.run(1);
        bob.world.coast(10_000);
        table.run(101);
        ada.world.selectedWarp = 10;
        assertThat(bob.time().syncTo("ada")).as("backward").isFalse();
        assertThat(ada.time().syncTo("bob")).isTrue();
        table.runUntil(() -> ada.chips.contains(Kind.SYNCED));
        assertThat(SimTime.secondsBetween(ada.world.time, bob.world.time)).isBetween(-1.0, 6.0);
        assertThat(ada.world.selectedWarp).isEqualTo(1);
        assertThat(bob.chips).containsOnlyOnce(Kind.SYNC_ARRIVED);
    }

    @Test
    void aSyncIsRefusedWhileCoupled() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 4000);
        table.run(1);
        bob.world.coast(60);
        table.run(2);
        assertThat(ada.time().syncTo("bob")).isFalse();
    }
}
