package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Making a dock, through the per-tick call. */
class DockingTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1e6);

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void craftInContactDockOnceWhateverTheLag(int lagTicks) {
        table.lagTicks = lagTicks;
        table.seats.forEach(Seat::join);
        bob.touch(ada);
        table.run(100);
        assertThat(List.of(ada.parts().size(), bob.parts().size())).containsExactlyInAnyOrder(0, 2);
        assertThat(ada.chips).containsOnlyOnce(Kind.DOCKED);
        assertThat(bob.chips).containsOnlyOnce(Kind.DOCKED);
    }

    @Test
    void aRiderFollowsTheOwnersClockWithoutChipsThoughTheOwnerIsNoPeer() {
        table.dock(ada, bob);
        bob.world.system = "Elsewhere";
        ada.world.selectedWarp = 10;
        bob.world.selectedWarp = 100;
        table.run(20);
        assertThat(bob.frame.ghosts()).isEmpty();
        assertThat(bob.frame.warp()).isEqualTo(10);
        assertThat(bob.frame.riding()).contains(new Ride("ada", "ada", 10, 1, false, 1));
        assertThat(bob.chips).isEmpty();
    }

    @Test
    void theGuestsGameMayRefuseAndIsNotAskedAgainAndAgain() {
        bob.world.refusesDocks = true;
        ada.world.refusesDocks = true;
        bob.touch(ada);
        table.run(50);
        assertThat(Stream.concat(ada.chips.stream(), bob.chips.stream())).containsOnlyOnce(Kind.DOCK_DECLINED);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
    }

    @Test
    void aPairThatWillNotFuseIsToldOnceAndTriesAgainOnlyAfterMovingClear() {
        table.seats.forEach(seat -> seat.world.refusesToFuse = true);
        bob.touch(ada);
        table.run(100);
        assertThat(ada.chips).containsOnlyOnce(Kind.DOCK_CANCELLED);
        assertThat(bob.chips).containsOnlyOnce(Kind.DOCK_CANCELLED);
        assertThat(ada.world.saves + bob.world.saves).as("out and back").isEqualTo(2);

        table.seats.forEach(seat -> seat.world.refusesToFuse = false);
        bob.world.change(1, craft -> craft.with(Table.orbit(Table.LOW_ORBIT, 1e6)));
        table.run(2);
        bob.touch(ada);
        table.run(10);
        assertThat(bob.chips).containsOnlyOnce(Kind.DOCKED);
    }

    @Test
    void aPendingDockEndsAfterSixtySecondsOfWallTime() {
        accepted(ada.docks().claim(1, "bob", 1));
        ada.leave();
        table.run(1200);
        assertThat(bob.parts()).isEmpty();
        table.run(2);
        assertThat(bob.parts()).containsExactly("bob");
        assertThat(bob.chips).containsExactly(Kind.DOCK_CANCELLED);
    }

    @Test
    void aPendingDockEndsAfterADayOfTheGuestsTimeAndTheCraftComesBackOnItsOrbit() {
        Motion before = bob.motionAt(Table.START.plusSeconds(86_400));
        accepted(ada.docks().claim(1, "bob", 1));
        ada.leave();
        bob.leave();
        DockAgent agent = DockAgent.open(bob.world, table.hub.connect("bob"), "bob", RelaySettings.DEFAULTS);
        agent.reconcile();
        bob.world.coast(86_399);
        agent.reconcile();
        assertThat(agent.reconcile()).isEmpty();
        bob.world.coast(1);
        agent.reconcile();
        assertThat(agent.reconcile()).extracting(Chip::kind).containsExactly(Kind.DOCK_CANCELLED);
        assertThat(bob.motionAt(bob.world.time).r().distanceTo(before.r())).isLessThan(0.01);
    }

    @Test
    void aPendingDockCanBeCalledOffAndIsNotClaimedAgainOnContact() {
        bob.touch(ada);
        accepted(ada.docks().claim(1, "bob", 1));
        ada.tick();
        bob.tick();
        accepted(bob.docks().cancelClaim(1));
        table.run(50);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
        assertThat(table.hub.ledger().recordCount()).isZero();
    }

    @Test
    void aClaimOnOnesOwnCraftOrOnAStrangersIsRefused() {
        assertThat(cause(ada.docks().claim(1, "ada", ada.launch("tug")))).isEqualTo(Cause.OWN_CRAFT);
        assertThat(cause(ada.docks().claim(1, "nobody", 1))).isEqualTo(Cause.UNKNOWN_PLAYER);
        assertThat(table.hub.ledger().recordCount()).isZero();
    }

    @Test
    void aPlayerHasAtMost128Docks() {
        for (long craft = 1; craft <= 128; craft++) {
            accepted(ada.docks().claim(craft, "bob", craft));
        }
        assertThat(cause(ada.docks().claim(129, "bob", 129))).isEqualTo(Cause.TOO_MANY_DOCKS);
    }

    @Test
    void aCraftTooLargeToTravelStaysWithItsPlayer() {
        long whale = bob.launch("hull", "x".repeat(Cargo.MAX_BYTES));
        accepted(ada.docks().claim(1, "bob", whale));
        table.run(3);
        assertThat(bob.world.find(whale)).isPresent();
        assertThat(ada.chips).containsExactly(Kind.DOCK_DECLINED);
    }

    @Test
    void aFuseIsPlacedAcrossTheClockGap() {
        table.run(1);
        bob.world.coast(2);
        bob.touch(ada);
        Instant later = Table.START.plusSeconds(10);
        Motion undisturbed = ada.motionAt(later);
        table.dock(ada, bob);
        assertThat(ada.motionAt(later).r().distanceTo(undisturbed.r())).isLessThan(0.01);
    }

    @Test
    @Tag("regression-4")
    void aDockWhoseStackExistsNowhereEndsAndTheGuestIsTold() {
        table.dock(ada, bob);
        ada.world.remove(1);
        table.run(2);
        assertThat(bob.chips).containsExactly(Kind.DOCK_LOST);
        assertThat(bob.frame.riding()).isEmpty();
        assertThat(table.hub.ledger().recordCount()).isZero();
    }

    @Test
    @Tag("regression-4")
    void aDockIsNotLostWhileItsGuestIsOnTheWayHome() {
        table.dock(ada, bob);
        accepted(bob.docks().requestUndock(1));
        ada.tick();
        ada.world.remove(1);
        ada.tick();
        table.run(2);
        assertThat(bob.chips).containsExactly(Kind.UNDOCKED);
        assertThat(bob.parts()).containsExactly("bob");
    }

    @Test
    @Tag("regression-34")
    void leavingWhileRidingClearsTheLinkAndTheClampAndLeavesTheCraftInTheStack() {
        table.dock(ada, bob);
        bob.world.selectedWarp = 10_000;
        table.run(2);
        assertThat(bob.frame.warp()).isEqualTo(1);
        bob.leave();
        assertThat(((DockAgent) bob.docks()).riding()).isEmpty();
        RelayFrame left = bob.relay.tick(table.nanos);
        assertThat(left.riding()).isEmpty();
        assertThat(left.partners()).isEmpty();
        assertThat(left.warp()).isEqualTo(10_000);
        table.run(2);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
    }
}
