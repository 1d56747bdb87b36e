package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transfer and reclaim, through the per-tick call. */
class HandOverTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1000);

    private void transfer(Seat from) {
        accepted(from.docks().requestTransfer(0));
        table.run(3);
    }

    /** Bob rides with his craft 2 and keeps his craft 1, whose id is also that of Ada's stack. */
    private void dockWithClashingIds() {
        bob.launch("tug");
        table.dock(ada, bob);
    }

    private void assertBothHome() {
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
    }

    @Test
    @Tag("regression-6")
    void aTransferToAnOfflineGuestIsRefusedWithAReason() {
        table.dock(ada, bob);
        accepted(ada.docks().transferRefusal(1));
        bob.leave();
        Optional<Refusal> refusal =
                Optional.of(new Refusal(Cause.GUEST_ABSENT, "Control cannot pass to bob, who is offline."));
        assertThat(ada.docks().transferRefusal(1)).isCompletedWithValue(refusal);
        assertThat(ada.docks().requestTransfer(1)).isCompletedWithValue(refusal);
        table.run(2);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
    }

    @Test
    @Tag("regression-7")
    void aGuestTakesAnOfflineOwnersStackAtItsOwnTimeAndTheOwnerIsToldOnReturn() {
        table.dock(ada, bob);
        assertThat(cause(bob.docks().reclaim(1))).isEqualTo(Cause.OWNER_PRESENT);
        ada.world.change(1, stack -> stack.with(Table.orbit(8e6, 0)));
        ada.leave();
        bob.world.coast(1000);
        accepted(bob.docks().reclaim(1));
        table.run(1);
        assertThat(bob.parts()).containsExactly("ada@ada", "bob");
        assertThat(bob.rangeTo(ada)).isLessThan(0.01);
        ada.join();
        assertThat(ada.parts()).isEmpty();
        table.run(2);
        assertThat(ada.chips).containsOnlyOnce(Kind.CONTROL_RECLAIMED);
    }

    @Test
    @Tag("regression-9")
    void anUndockAfterATransferGivesEachPlayerTheirOwnHardware() {
        table.dock(ada, bob);
        transfer(ada);
        accepted(ada.docks().requestUndock(1));
        table.run(2);
        assertBothHome();
    }

    @Test
    @Tag("regression-10")
    void aTransferredStackWhoseIdIsTakenGetsANewOneAndTheRecordFollows() {
        dockWithClashingIds();
        transfer(ada);
        assertThat(table.onlyDock().record().stackId()).isEqualTo(3);
        assertThat(bob.world.find(3).orElseThrow().labels()).containsExactly("ada@ada", "tug");
        assertThat(List.of(bob.docks().isShared(1), bob.docks().isShared(3))).containsExactly(false, true);
    }

    @Test
    void aTransferIsPlacedAcrossTheClockGap() {
        table.dock(ada, bob);
        bob.world.coast(2);
        Instant later = Table.START.plusSeconds(10);
        Motion undisturbed = ada.motionAt(later);
        transfer(ada);
        assertThat(bob.motionAt(later).r().distanceTo(undisturbed.r())).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUndockThatRacesATransferSwapsNoCraft(boolean transferAskedFirst) {
        table.dock(ada, bob);
        accepted(bob.docks().requestUndock(1));
        if (!transferAskedFirst) {
            ada.tick();
        }
        accepted(ada.docks().requestTransfer(1));
        ada.tick();
        assertThat(table.onlyDock().flags()).doesNotContain(DockSnapshot.Flag.TRANSFER_ASK);
        ada.tick();
        table.run(3);
        assertBothHome();
    }

    @Test
    void aReclaimWhileATransferIsParkedTakesThatStackAndNoUnrelatedCraft() {
        dockWithClashingIds();
        accepted(ada.docks().requestTransfer(1));
        bob.leave();
        table.run(2);
        accepted(ada.docks().reclaim(1));
        bob.join();
        table.run(2);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada", "tug@bob"), List.of("bob"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aReclaimThatIsUndoneLeavesTheTagsRight(int ticksBetween) throws IOException {
        table.dock(ada, bob);
        ada.leave();
        DockSnapshot before = table.hub.ledger().reclaimTarget("bob").orElseThrow();
        assertThat(table.hub.ledger().grantReclaim(before.record().id(), "bob")).isEmpty();
        table.run(ticksBetween);
        assertThat(table.hub.ledger().isGuest("bob")).isFalse();
        assertThat(table.hub.ledger().restoreRecord(before)).isTrue();
        assertThat(table.hub.ledger().isGuest("bob")).isTrue();
        ada.join();
        table.run(2);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada", "bob@bob"), List.of());
        accepted(bob.docks().requestUndock(1));
        table.run(2);
        assertBothHome();
    }

    @Test
    void aMoveFromAnOlderEpochIsRejectedThoughTheStackHasComeBackToThatPlayer() throws IOException {
        table.dock(ada, bob);
        accepted(ada.docks().requestTransfer(1));
        ada.tick();
        table.storageFails = true;
        bob.tick();
        bob.leave();
        table.storageFails = false;
        DockSnapshot before = table.onlyDock();
        accepted(ada.docks().reclaim(1));
        table.run(1);
        assertThat(ada.docks().attach(1, ada.launch("tank"))).isTrue();
        assertThat(table.hub.ledger().restoreRecord(before)).isTrue();
        bob.join();
        table.run(2);
        assertThat(ada.parts()).isEmpty();
        assertThat(bob.parts()).containsExactly("ada@ada", "bob", "tank@ada");
    }

    @Test
    void aThirdPlayerCannotClaimATransferredStack() {
        Seat cy = table.seat("cy", 2e6);
        dockWithClashingIds();
        transfer(ada);
        assertThat(cause(cy.docks().claim(1, "bob", 3))).isEqualTo(Cause.ENGAGED);
    }

    @Test
    void theLatchFollowsAStackThatWasGivenANewId() {
        dockWithClashingIds();
        transfer(ada);
        transfer(bob);
        accepted(bob.docks().requestUndock(2));
        table.run(3);
        assertThat(ada.world.active).isEqualTo(3);
        assertThat(cause(ada.docks().claim(3, "bob", 2))).isEqualTo(Cause.LATCHED);
    }

    @Test
    void aReclaimerCanSeparateBeforeTheOtherReturns() {
        table.dock(ada, bob);
        ada.leave();
        accepted(bob.docks().reclaim(1));
        table.run(1);
        accepted(bob.docks().requestRelease(0));
        table.run(1);
        assertThat(bob.parts()).containsExactly("bob");
        ada.join();
        table.run(2);
        assertBothHome();
    }

    @Test
    void anOwnerWhoLeavesWithoutTheStackWithdrawsTheCopy() {
        table.dock(ada, bob);
        ada.world.remove(1);
        ada.leave();
        assertThat(cause(bob.docks().reclaim(1))).isEqualTo(Cause.STACK_MISSING);
    }
}
