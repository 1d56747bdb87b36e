package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Docking through the per-tick call. The ledger's steps are in {@link DockOracleTest}. */
class DockingTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1e6);

    private void dock(long craft, Seat guest) {
        accepted(ada.docks().claim(craft, guest.name, 1));
        table.run(3);
    }

    @Test
    void contactDocksOnceAndTheRiderFollowsTheOwnersClockWithoutChips() {
        Seat cy = table.seat("cy", 20);
        table.run(6);
        Seat owner = cy.frame.riding().isPresent() ? ada : cy;
        Seat rider = owner == ada ? cy : ada;
        rider.world.selectedWarp = 100;
        rider.chips.clear();
        table.run(20);
        assertThat(rider.frame.warp()).isEqualTo(1);
        assertThat(rider.chips).isEmpty();
        accepted(rider.docks().requestUndock(1));
        table.run(50);
        assertThat(rider.world.labels()).containsExactly(rider.name);
        assertThat(owner.chips).containsOnlyOnce(Kind.DOCKED);
    }

    @Test
    void theGuestsGameMayRefuse() {
        bob.world.refusesDocks = true;
        dock(1, bob);
        assertThat(ada.chips).containsExactly(Kind.DOCK_DECLINED);
        assertThat(bob.world.labels()).containsExactly("bob");
    }

    @Test
    void aPendingDockEndsAfterAMinuteAndItsIdIsNeverUsedAgain() {
        assertThat(cause(ada.docks().claim(1, "ada", 1))).isEqualTo(Cause.OWN_CRAFT);
        accepted(ada.docks().claim(1, "bob", 1));
        ada.leave();
        table.run(1200);
        assertThat(bob.world.fleet).isEmpty();
        table.run(2);
        assertThat(bob.chips).containsExactly(Kind.DOCK_CANCELLED);
        table.restartHub();
        table.run(1);
        accepted(bob.docks().claim(1, "ada", 1));
        assertThat(table.hub.ledger().records()).extracting(DockRecord::id).containsExactly(2L);
    }

    @Test
    void anOlderSaveIsRefused() {
        ToyWorld.Save older = bob.world.save;
        dock(1, bob);
        bob.world.load(older);
        bob.join();
        table.run(1);
        assertThat(bob.frame.ended().map(Refusal::cause)).contains(Cause.STALE_SAVE);
    }

    @Test
    void aGuestLeavesFromUnderAnotherCraft() {
        dock(1, bob);
        assertThat(ada.docks().attach(1, ada.world.adopt(ToyCraft.of(2, Table.orbit(7e6, 0), List.of("tank")))))
                .isTrue();
        accepted(bob.docks().requestUndock(1));
        table.run(2);
        assertThat(List.of(ada.world.labels(), bob.world.labels()))
                .containsExactly(List.of("ada", "tank"), List.of("bob"));
    }

    @Test
    void aReclaimSurvivesAFailedWriteAndTheReclaimerCanSeparate() {
        dock(1, bob);
        ada.leave();
        table.storageFails = true;
        assertThat(cause(bob.docks().reclaim(1))).isEqualTo(Cause.STORAGE_FAILED);
        table.storageFails = false;
        accepted(bob.docks().reclaim(1));
        table.run(1);
        accepted(bob.docks().requestRelease(0));
        table.run(1);
        assertThat(bob.world.labels()).containsExactly("bob");
        ada.join();
        table.run(2);
        assertThat(ada.world.labels()).containsExactly("ada");
    }

    @Test
    void failedWritesAreRetriedAndReleasePicksTheOldestOfTwoStacks() {
        Seat cy = table.seat("cy", 2e6);
        ada.world.adopt(ToyCraft.of(2, Table.orbit(8e6, 0), List.of("tug")));
        accepted(ada.docks().claim(2, "cy", 1));
        accepted(ada.docks().claim(1, "bob", 1));
        table.storageFails = true;
        table.run(30);
        table.storageFails = false;
        table.run(30);
        accepted(ada.docks().requestRelease(0));
        table.run(2);
        assertThat(List.of(ada.world.labels(), cy.world.labels()))
                .containsExactly(List.of("ada", "bob@bob", "tug"), List.of("cy"));
    }

    @Test
    void aSecondLoginTakesTheSessionOver() {
        Relay first = ada.relay;
        ada.join();
        assertThat(first.tick(0).ended().map(Refusal::words)).contains("You have logged in from somewhere else.");
    }

    @Test
    void aDamagedRelayStateIsRefusedWhereverItIsCut() {
        dock(1, bob);
        byte[] state = bob.world.savedRelayState();
        for (int length = 1; length < state.length; length++) {
            byte[] cut = Arrays.copyOf(state, length);
            assertThatThrownBy(() -> AgentState.decode(cut)).hasMessageContaining("damaged");
        }
    }
}
