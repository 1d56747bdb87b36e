package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.ledger.DockRecords;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The players' saves outrank a ledger that has gone back. Each case runs for either order of return, after a quit or a crash. */
class RestoredBackupTest {
    enum Return {
        ADA_FIRST,
        BOB_FIRST,
        ADA_FIRST_AFTER_A_CRASH,
        BOB_FIRST_AFTER_A_CRASH
    }

    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1e6);

    @ParameterizedTest
    @EnumSource
    void aDockThatCameAndWentSinceCostsNothing(Return order) {
        LedgerStorage.Entry backup = table.disk.load();
        table.dock(ada, bob);
        undock(bob);

        restore(backup, order);

        assertBothHome();
        assertThat(table.hub.ledger().incidents())
                .hasSize(2)
                .allSatisfy(incident -> assertThat(incident.describe())
                        .contains("craft 1 of \"ada\" (ada) and craft 1 of \"bob\" (bob) in dock 1"));
    }

    @ParameterizedTest
    @EnumSource
    void aDockThatWasMadeSinceIsPutBack(Return order) {
        LedgerStorage.Entry backup = table.disk.load();
        table.dock(ada, bob);

        restore(backup, order);

        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
        assertThat(bob.frame.riding()).isPresent();
        undock(bob);
        assertBothHome();
    }

    @ParameterizedTest
    @EnumSource
    void aDockThatHasEndedSinceIsGone(Return order) {
        table.dock(ada, bob);
        LedgerStorage.Entry backup = table.disk.load();
        undock(bob);

        restore(backup, order);

        assertBothHome();
        assertThat(bob.frame.riding()).isEmpty();
        assertThat(bob.chips).doesNotContain(Kind.DOCK_LOST);
    }

    @ParameterizedTest
    @EnumSource
    void aStackThatHasChangedHandsSinceStaysWithItsNewOwner(Return order) {
        table.dock(ada, bob);
        LedgerStorage.Entry backup = table.disk.load();
        accepted(ada.docks().requestTransfer(1));
        table.run(3);

        restore(backup, order);

        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of(), List.of("ada@ada", "bob"));
        undock(ada);
        assertBothHome();
    }

    @ParameterizedTest
    @EnumSource
    void aParcelThatWasDeliveredSinceIsNotDeliveredAgain(Return order) {
        table.dock(ada, bob);
        accepted(ada.docks().requestRelease(1));
        ada.tick();
        LedgerStorage.Entry backup = table.disk.load();
        table.run(1);

        restore(backup, order);

        assertBothHome();
    }

    @Test
    void aParcelThatOnlyTheLostLedgerHeldIsReportedToTheHostAndItsPlayer() {
        table.dock(ada, bob);
        LedgerStorage.Entry backup = table.disk.load();
        bob.leave();
        accepted(ada.docks().requestRelease(1));
        table.run(1);

        restore(backup, Return.ADA_FIRST);

        assertThat(bob.chips).contains(Kind.DOCK_LOST);
        assertThat(table.hub.ledger().incidents().get(0).describe()).contains("craft 1 of \"bob\"");
    }

    @Test
    void aDockWhoseIdHasBeenGivenAgainGetsAnother() {
        LedgerStorage.Entry backup = table.disk.load();
        table.dock(ada, bob);
        table.seats.forEach(Seat::leave);
        table.restore(backup);
        table.dock(table.seat("cy", 2e6), table.seat("dee", 3e6));

        ada.join();
        bob.join();
        table.run(3);
        undock(bob);

        assertBothHome();
    }

    @Test
    void gamesThatRunThroughTheRestorePlayOnAndTheGuestCanStillReclaim() {
        LedgerStorage.Entry backup = table.disk.load();
        table.dock(ada, bob);

        table.restore(backup);
        table.run(3);
        ada.cable.close();

        assertThat(ada.chips).containsOnlyOnce(Kind.WORLD_RESTORED);
        accepted(bob.docks().reclaim(1));
    }

    @Test
    void aStackThatTheLedgerKnowsOnlyFromItsGuestCanBeReclaimedOnceItsOwnerHasSaved() {
        table.dock(ada, bob);
        LedgerStorage.Entry now = table.disk.load();
        DockSnapshot unformed =
                DockSnapshot.of(DockRecords.active(table.onlyDock().record(), 0));
        table.restore(new LedgerStorage.Entry(
                now.revision(), now.lastDockId(), now.frontier(), List.of(unformed), List.of(), now.accounts()));
        table.run(3);

        ada.leave();

        accepted(bob.docks().reclaim(1));
    }

    @Test
    void anOfferThatWasRejectedSinceIsStillTakenBackAfterACrash() {
        table.run(1);
        LedgerStorage.Entry backup = table.disk.load();
        accepted(ada.docks().claim(1, "bob", 1));
        table.storageFails = true;
        bob.tick();
        assertThat(bob.parts()).isEmpty();
        table.storageFails = false;
        accepted(ada.docks().cancelClaim(1));
        table.runUntil(() -> !bob.parts().isEmpty());

        table.restore(backup);
        ToyWorld.Save withTheOfferPending = bob.world.save;
        table.run(3);
        bob.world.save = withTheOfferPending;
        bob.crash();
        table.run(3);

        assertBothHome();
    }

    @Test
    void aPlayerWithoutNumberedMovesIsLetInOnlyOnceTheHostSaysThatTheLedgerIsOld() throws IOException {
        assertThat(hello(7).refusal()).isNull();
        assertThat(hello(9).refusal().cause()).isEqualTo(Cause.STALE_SAVE);

        table.hub.ledger().expectNewerSaves();

        assertThat(hello(9).refusal()).isNull();
        assertThat(hello(7).refusal().cause()).isEqualTo(Cause.STALE_SAVE);
        assertThat(table.hub.ledger().incidents()).hasSize(2).allMatch(Incident::anyCraft);
    }

    private HubMessage.Answer hello(long lastMove) {
        return new Tap(table.hub.connect("old")).call(new Command.Hello("old", lastMove, 0));
    }

    private void restore(LedgerStorage.Entry backup, Return order) {
        for (Seat seat : table.seats) {
            if (order.name().endsWith("CRASH")) {
                seat.online = false;
                seat.world.load(seat.world.save);
            } else if (seat.online) {
                seat.leave();
            }
        }
        table.restore(backup);
        for (Seat seat : order.name().startsWith("ADA") ? List.of(ada, bob) : List.of(bob, ada)) {
            seat.join();
            table.run(3);
            assertThat(seat.frame.ready()).isTrue();
        }
    }

    private void undock(Seat guest) {
        accepted(guest.docks().requestUndock(1));
        table.run(2);
    }

    private void assertBothHome() {
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
    }
}
