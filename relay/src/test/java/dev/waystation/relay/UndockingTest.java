package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Undock, release and the latch that follows, through the per-tick call. */
class UndockingTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1000);

    private void dockAndUndock() {
        table.dock(ada, bob);
        undock(1);
    }

    private void undock(long craftId) {
        accepted(bob.docks().requestUndock(craftId));
        table.run(1);
    }

    @Test
    @Tag("regression-5")
    void anOfflineGuestsParcelArrivesLaterPropagatedAndExplained() {
        table.dock(ada, bob);
        bob.leave();
        accepted(ada.docks().requestRelease(1));
        table.run(1);
        assertThat(ada.parts()).containsExactly("ada");
        bob.world.coast(20);
        bob.join();
        table.run(1);
        assertThat(bob.chips).containsOnlyOnce(Kind.PARCEL_RETURNED);
        assertThat(ada.rangeTo(bob)).isCloseTo(75, within(1.0));
        assertThat(table.hub.ledger().recordCount()).isZero();
    }

    @Test
    @Tag("regression-9")
    void aSplitThatTheGameRefusesIsNeverSilent() {
        table.dock(ada, bob);
        ada.world.refusesToSplit = true;
        accepted(ada.docks().requestRelease(1));
        undock(1);
        table.run(2);
        assertThat(bob.chips).containsExactly(Kind.UNDOCK_REFUSED);
        assertThat(ada.chips).containsExactly(Kind.RELEASE_REFUSED);
    }

    @Test
    @Tag("regression-12")
    void aReturnedCraftIsMadeSafeOnDelivery() {
        table.dock(ada, bob);
        ada.world.change(1, stack -> stack.withBurning(true));
        undock(1);
        assertThat(bob.world.safed).containsExactly(1L);
        assertThat(ada.world.safed).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {-5, 5})
    @Tag("regression-13")
    void aCraftAppearsBesideTheStackThoughTheClocksAreSecondsApart(double guestAhead) {
        table.dock(ada, bob);
        (guestAhead > 0 ? bob : ada).world.coast(Math.abs(guestAhead));
        undock(1);
        assertThat(ada.rangeTo(bob)).isCloseTo(75, within(0.1));
    }

    @Test
    void aCraftAppearsBesideTheStackLongAfterTheYear2262() {
        table.seats.forEach(seat -> seat.world.time = Instant.parse("+12000-01-01T00:00:00.000000001Z"));
        table.dock(ada, bob);
        bob.world.coast(5);
        undock(1);
        assertThat(ada.rangeTo(bob)).isCloseTo(75, within(0.1));
    }

    @Test
    @Tag("regression-14")
    void thePushIsAlongTrack() {
        dockAndUndock();
        Motion stack = ada.motionAt(ada.world.time);
        Motion pushed = bob.motionAt(ada.world.time);
        Vec3 ahead = stack.v().times(1 / stack.v().length());
        assertThat(pushed.r().distanceTo(stack.r().plus(ahead.times(75)))).isLessThan(1e-3);
        assertThat(pushed.v().distanceTo(stack.v().plus(ahead.times(0.15)))).isLessThan(1e-6);
    }

    @Test
    @Tag("regression-14")
    void anUndockedPairThatTouchesDoesNotFuseAgain() {
        dockAndUndock();
        bob.touch(ada);
        table.run(100);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
        assertThat(Stream.concat(ada.chips.stream(), bob.chips.stream())).containsOnlyOnce(Kind.LATCHED);
    }

    @Test
    @Tag("regression-15")
    void theLatchBlocksOnlyItsOwnPair() {
        dockAndUndock();
        assertThat(cause(ada.docks().claim(1, "bob", 1))).isEqualTo(Cause.LATCHED);
        accepted(ada.docks().claim(1, "bob", bob.launch("tug")));
    }

    @Test
    @Tag("regression-15")
    void aLatchedNeighbourDoesNotHideAnotherContact() {
        dockAndUndock();
        long tug = bob.launch("tug");
        for (long craft : List.of(tug, 1L)) {
            bob.world.active = craft;
            bob.touch(ada);
        }
        table.run(10);
        assertThat(ada.parts()).containsExactly("ada", "tug@bob");
    }

    @Test
    @Tag("regression-16")
    void aLatchThatHasClearedDoesNotComeBackAfterARestart() {
        dockAndUndock();
        assertThat(table.onlyDock().record().phase()).isEqualTo(DockPhase.COOLDOWN);
        bob.world.change(1, craft -> craft.with(Table.orbit(Table.LOW_ORBIT, 1e6)));
        table.run(1);
        table.crashEverything();
        accepted(ada.docks().claim(1, "bob", 1));
    }

    @Test
    @Tag("regression-16")
    void aLatchWhosePartnerIsUnreachableExpires() {
        dockAndUndock();
        bob.leave();
        table.hub.forget("bob");
        ada.world.coast(599);
        table.run(1);
        assertThat(table.hub.ledger().recordCount()).isOne();
        ada.world.coast(1);
        table.run(1);
        assertThat(table.hub.ledger().recordCount()).isZero();
    }

    @Test
    @Tag("regression-17")
    void aLatchedClaimRepeatedEveryTickYieldsOneChip() {
        dockAndUndock();
        for (int tick = 0; tick < 20; tick++) {
            assertThat(cause(ada.docks().claim(1, "bob", 1))).isEqualTo(Cause.LATCHED);
            table.run(1);
        }
        assertThat(ada.chips).containsOnlyOnce(Kind.LATCHED);
        assertThat(bob.chips).doesNotContain(Kind.LATCHED);
    }

    @Test
    @Tag("regression-18")
    void ofAGuestsTwoCraftOnlyTheReturnedOneGetsTheTarget() {
        table.dock(ada, bob);
        bob.launch("tug");
        undock(1);
        assertThat(bob.world.targetByCraft).containsOnlyKeys(1L).containsValue("ada/1");
        assertThat(bob.world.safed).containsExactly(1L);
    }

    @Test
    void aGuestThatWasItselfAStackCanLeave() {
        long stack = bob.launch("lander", "tank");
        table.dock(ada, bob);
        undock(stack);
        assertThat(bob.world.find(stack).orElseThrow().labels()).containsExactly("lander", "tank");
    }

    @Test
    void aGuestLeavesFromUnderAnotherCraft() {
        table.dock(ada, bob);
        assertThat(ada.docks().attach(1, ada.launch("tank"))).isTrue();
        assertThat(ada.parts()).containsExactly("ada", "bob@bob", "tank");
        undock(1);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada", "tank"), List.of("bob"));
    }

    @Test
    void releasePicksTheOldestOfTwoStacksUnlessOneIsNamed() {
        Seat cy = table.seat("cy", 2e6);
        Seat dee = table.seat("dee", 3e6);
        ada.launch("tug");
        table.dock(ada, cy);
        ada.world.active = 1;
        table.dock(ada, bob);
        long barge = ada.launch("barge");
        table.dock(ada, dee);
        accepted(ada.docks().requestRelease(barge));
        accepted(ada.docks().requestRelease(0));
        table.run(1);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob", "tug", "barge");
    }

    @Test
    void anOwnerWhoHasReleasedAnOfflineGuestDocksAndPartsWithOthersAtOnce() {
        Seat cy = table.seat("cy", 2e6);
        table.dock(ada, bob);
        bob.leave();
        accepted(ada.docks().requestRelease(1));
        table.run(1);
        assertThat(cause(ada.docks().claim(1, "bob", 1))).isEqualTo(Cause.ENGAGED);

        cy.touch(ada);
        table.run(10);
        assertThat(cy.parts()).containsExactly("cy", "ada@ada");
        accepted(cy.docks().requestTransfer(0));
        table.run(3);
        accepted(ada.docks().requestRelease(0));
        bob.join();
        table.run(3);

        assertThat(List.of(ada.parts(), bob.parts(), cy.parts()))
                .containsExactly(List.of("ada"), List.of("bob"), List.of("cy"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoGuestsOfOneStackAreLatchedUntilTheyHaveParted(boolean asParcels) {
        Seat cy = table.seat("cy", 2e6);
        ada.world.massOf = part -> part.equals("ada") ? 1.0 : 0.0; // A station, which no visitor moves.
        for (Seat guest : List.of(bob, cy)) {
            table.dock(ada, guest);
            if (asParcels) {
                guest.leave();
            }
            accepted(ada.docks().requestRelease(1));
            table.run(2);
        }
        if (asParcels) {
            bob.join();
            cy.join();
        }
        table.run(20);
        table.seats.forEach(seat -> seat.world.coast(700));
        cy.touch(bob);
        table.run(20);
        cy.leave();
        cy.join();
        table.run(20);
        assertThat(List.of(bob.parts(), cy.parts())).containsExactly(List.of("bob"), List.of("cy"));

        cy.world.change(1, craft -> craft.with(Table.orbit(Table.LOW_ORBIT, 2e6)));
        table.run(2);
        cy.touch(bob);
        table.run(10);
        assertThat(List.of(bob.parts().size(), cy.parts().size())).containsExactlyInAnyOrder(0, 2);
    }
}
