package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SharedTimeTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private Seat bob;

    private void meet(double apart, long inSeconds) {
        bob = table.seat("bob", apart);
        table.run(2);
        assertThat(ada.time().propose("bob", ada.world.time.plusSeconds(inSeconds), apart))
                .isTrue();
        table.run(1);
        assertThat(bob.time().accept()).isTrue();
        table.run(2);
    }

    private void selectForAll(double rate) {
        table.seats.forEach(seat -> seat.world.selectedWarp = rate);
    }

    @Test
    void coupledPlayersSpeedUpTogetherAndStayCoupledUpToTheStepCap() {
        bob = table.seat("bob", 4000);
        table.run(3);
        for (double rate : List.of(100.0, 1000.0, 100_000.0)) {
            selectForAll(rate);
            table.run(20);
            Instant before = ada.world.time;
            table.run(200);
            assertThat(SimTime.secondsBetween(before, ada.world.time) / 10)
                    .isCloseTo(Math.min(rate, 1200), within(10.0));
        }
        assertThat(List.of(ada.chips, bob.chips)).containsOnly(List.of(Kind.COUPLED));
    }

    @Test
    void theSlowestOfAChainWinsUntilTheyGoOfflineWithOneChip() {
        bob = table.seat("bob", 30_000);
        Seat cy = table.seat("cy", 60_000);
        table.run(3);
        selectForAll(100);
        cy.world.selectedWarp = 10;
        table.run(5);
        assertThat(ada.frame.warp()).isEqualTo(10);
        cy.leave();
        table.run(5);
        assertThat(ada.frame.warp()).isEqualTo(100);
        assertThat(bob.chips).containsOnlyOnce(Kind.RELEASED);
    }

    @Test
    void aCoastFromOneTimesRunsAtTheStepCapWhateverTheWarpKeysAndThrustEndsIt() {
        meet(1e6, 100_000);
        ada.world.selectedWarp = 10;
        Instant before = ada.world.time;
        table.run(200);
        assertThat(SimTime.secondsBetween(before, ada.world.time) / 10).isGreaterThan(1180);
        assertThat(ada.chips).isEmpty();
        ada.world.thrusting = true;
        table.run(2);
        assertThat(List.of(ada.chips, bob.chips)).allMatch(chips -> chips.contains(Kind.RENDEZVOUS_CANCELLED));
    }

    @Test
    void reachingTauFarApartSettlesOnTheEarlierWaypoint() {
        meet(1e6, 600);
        Instant earlier = Table.START.plusSeconds(5000);
        ada.world.nextApproach = Optional.of(new WarpWorld.Encounter(earlier.plusSeconds(900), 1));
        bob.world.nextApproach = Optional.of(new WarpWorld.Encounter(earlier, 1));
        table.runUntil(() -> ada.world.time.isAfter(Table.START.plusSeconds(1000)));
        assertThat(List.of(ada.rendezvous().arm().tau(), bob.rendezvous().arm().tau()))
                .containsOnly(earlier);
    }

    @Test
    void arrivingAtAnySpeedHandsBackControlAndSeatsThePair() {
        meet(20_000, 1);
        bob.world.change(
                1,
                craft -> craft.with(
                        new Motion(craft.motion().r(), craft.motion().v().times(1.1))));
        table.run(30);
        assertThat(List.of(ada.chips, bob.chips)).allMatch(chips -> chips.contains(Kind.RENDEZVOUS_ARRIVED));
        ada.world.selectedWarp = 100;
        table.run(50);
        assertThat(bob.frame.warp()).isEqualTo(100);
        assertThat(List.of(ada.time().brakeDown(), bob.time().brakeDown())).containsExactly(false, true);
        table.run(2);
        assertThat(ada.frame.warp()).isEqualTo(10);
    }

    @Test
    void anAwayPartnerKeepsTheArmAndOneWhoLeavesReleasesIt() {
        meet(1e6, 100_000);
        table.hub.setAway("bob", true);
        table.run(20);
        assertThat(ada.rendezvous().partnerAway()).isTrue();
        bob.leave();
        table.run(2);
        assertThat(ada.rendezvous().arm()).isNull();
        Frame left = bob.relay.tick(table.nanos);
        assertThat(List.of(left.rendezvous(), left.partners(), left.riding(), left.warp()))
                .containsExactly(RendezvousStatus.NONE, List.of(), Optional.empty(), 1.0);
    }

    @Test
    void pastTauAMissedTickCancelsNothingAndAPausedPartnerHoldsTheLeaderWithoutChips() {
        meet(1e6, 1);
        table.run(40);
        ada.time().drive(List.of());
        bob.world.paused = true;
        table.run(50);
        assertThat(List.of(ada.rendezvous().hold(), ada.frame.warp())).containsExactly(true, 0.0);
        assertThat(ada.chips).isEmpty();
    }

    @Test
    void aStoppedPartnerDoesNotLiftAThirdPlayersClamp() {
        bob = table.seat("bob", 1e6);
        table.seat("cy", 4000);
        table.run(2);
        ada.time().propose("bob", Table.START.plusSeconds(1000), 0);
        bob.time().propose("ada", Table.START.plusSeconds(1000), 0);
        table.run(1);
        // Both proposed, so the terminal phase has no seats and the lowest rate still applies.
        List.of(ada, bob)
                .forEach(seat ->
                        seat.time().rendezvous().set(seat.time().status().arm().braking(0), false));
        bob.world.paused = true;
        bob.world.coast(60);
        ada.world.selectedWarp = 100;
        table.run(5);
        assertThat(ada.frame.partners()).containsExactly("bob", "cy");
        assertThat(ada.frame.warp()).isEqualTo(1);
    }

    @Test
    void onlyARealChangeDegradesAnEncounter() {
        meet(5_605_000, 10_000);
        for (double along : List.of(11_000.0, 1e6)) {
            assertThat(ada.chips).isEmpty();
            bob.world.change(
                    1,
                    craft -> craft.with(Propagator.KEPLER.step(
                            craft.motion().r(), craft.motion().v(), ToyWorld.EARTH_MU, along / 7546)));
            table.run(3);
        }
        assertThat(ada.chips).containsExactly(Kind.RENDEZVOUS_DEGRADED);
    }

    @Test
    void noWaypointUsesACraftOnAnotherPrimary() {
        meet(1e6, 1);
        table.seats.forEach(seat -> seat.world.bodies.put("moon", seat.world.body("earth")));
        bob.world.change(1, craft -> new ToyCraft(1, craft.parts(), "moon", craft.motion(), false, false));
        ada.world.nextApproach = Optional.of(new WarpWorld.Encounter(Table.START.plusSeconds(900), 1));
        table.run(40);
        assertThat(ada.chips).containsExactly(Kind.RENDEZVOUS_DEGRADED);
    }

    @Test
    void anInviteNamesTheActiveCraftAndIsBlockedAcrossAGapUntilASyncThatNoCoastOverrides() {
        bob = table.seat("bob", 1e6);
        table.run(1);
        ada.world.adopt(ToyCraft.of(2, Table.orbit(8e6, 0), List.of("tug")));
        ada.world.coast(500);
        ada.time().propose("bob", Table.START.plusSeconds(9000), 0);
        table.run(1);
        RendezvousStatus.Invite invite = bob.rendezvous().invite();
        assertThat(List.of(invite.craftName(), invite.blocked(), invite.aheadBySeconds()))
                .containsExactly("tug", true, -500.0);
        assertThat(List.of(
                        bob.time().accept(),
                        ada.time().syncTo("bob"),
                        bob.time().syncTo("ada")))
                .containsExactly(false, false, true);
        table.runUntil(() -> bob.time().accept());
        bob.tick();
        assertThat(bob.rendezvous().waitingFor()).isEqualTo(RendezvousStatus.Wait.SELF);
        ada.time().cancel();
        table.runUntil(() -> bob.chips.contains(Kind.SYNCED) && ada.chips.contains(Kind.SYNC_ARRIVED));
    }
}
