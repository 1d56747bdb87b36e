package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.RendezvousStatus.Proposal;
import dev.waystation.relay.RendezvousStatus.RateHolder;
import dev.waystation.relay.RendezvousStatus.Wait;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.WarpWorld.Encounter;
import dev.waystation.relay.internal.orbit.SimTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two players who agree to meet, through the per-tick call. */
class RendezvousTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private Seat bob;

    private void seatBob(double apart) {
        bob = table.seat("bob", apart);
        table.run(2);
    }

    private void meet(double apart, long inSeconds) {
        seatBob(apart);
        assertThat(ada.time().propose("bob", ada.world.time.plusSeconds(inSeconds), apart))
                .isTrue();
        table.runUntil(() -> bob.time().accept());
        table.run(2);
    }

    private void arriveAtHighSpeed() {
        meet(20_000, 1);
        bob.world.change(
                1,
                craft -> craft.with(
                        new Motion(craft.motion().r(), craft.motion().v().times(1.1))));
        table.run(30);
    }

    @Test
    @Tag("regression-20")
    void switchingCraftIsReportedAtOnceAndTheProposalNamesThatCraft() {
        long tug = ada.launch("tug");
        ada.world.active = 1;
        seatBob(1e6);
        ada.time().propose("bob", Table.START.plusSeconds(9000), 0);
        table.run(1);
        assertThat(bob.rendezvous().proposal().craftName()).isEqualTo("ada");
        ada.world.active = tug;
        table.run(1);
        assertThat(ada.report().activeCraft().map(CraftState::name)).contains("tug");
        assertThat(bob.rendezvous().proposal().craftName()).isEqualTo("tug");
        assertThat(bob.chips).containsExactly(Kind.RENDEZVOUS_PROPOSED);
    }

    @Test
    @Tag("regression-22")
    void theTopRateCannotTakeAnArmedPlayerOutOfTheWindowInOneTick() {
        seatBob(1e6);
        ada.time().propose("bob", Table.START.plusSeconds(9000), 0);
        ada.world.selectedWarp = 100_000;
        table.run(1);
        assertThat(ada.frame.warp()).isEqualTo(1200);
    }

    @Test
    @Tag("regression-23")
    void aCoastThatStartsAtOneTimesRunsAtTheStepCapAndIsNeverHeld() {
        meet(1e6, 100_000);
        for (int tick = 0; tick < 200; tick++) {
            table.run(1);
            assertThat(List.of(ada.frame.warp(), bob.frame.warp())).allMatch(rate -> rate > 900);
        }
        assertThat(SimTime.secondsBetween(Table.START, ada.world.time) / 10).isGreaterThan(1180);
    }

    @Test
    @Tag("regression-24")
    void reachingTauFarApartSettlesOnTheEarlierWaypoint() {
        // With lag, each picks a waypoint before hearing of the other's.
        table.lagTicks = 1;
        ada.join();
        meet(1e6, 600);
        table.run(4);
        Instant earlier = Table.START.plusSeconds(5000);
        ada.world.nextApproach = Optional.of(new Encounter(earlier.plusSeconds(900), 1));
        bob.world.nextApproach = Optional.of(new Encounter(earlier, 1));
        Instant tau = ada.rendezvous().arm().tau();
        table.seats.forEach(seat -> seat.world.coast(SimTime.secondsBetween(seat.world.time, tau)));
        table.run(5);
        assertThat(List.of(ada.chips, bob.chips)).allMatch(chips -> chips.contains(Kind.RENDEZVOUS_WAYPOINT));
        assertThat(List.of(ada.rendezvous().arm().tau(), bob.rendezvous().arm().tau()))
                .containsOnly(earlier);
    }

    @Test
    @Tag("regression-25")
    void arrivingAtHighSpeedHandsBackControlAndTheClockIsSharedUntilACancel() {
        arriveAtHighSpeed();
        assertThat(List.of(ada.chips, bob.chips)).allMatch(chips -> chips.contains(Kind.RENDEZVOUS_ARRIVED));
        assertThat(ada.rendezvous().coasting()).isFalse();
        ada.world.selectedWarp = 100;
        table.run(200);
        assertThat(ada.rangeTo(bob)).isGreaterThan(100_000);
        assertThat(bob.frame.warp()).isEqualTo(100);
        ada.time().cancel();
        table.run(2);
        assertThat(bob.frame.warp()).isEqualTo(1);
    }

    @Test
    @Tag("regression-25")
    void aDockEndsTheRendezvousWithoutAChip() {
        arriveAtHighSpeed();
        bob.touch(ada);
        table.run(10);
        assertThat(Arrays.asList(ada.rendezvous().arm(), bob.rendezvous().arm()))
                .containsOnlyNulls();
        assertThat(List.of(ada.chips, bob.chips))
                .allMatch(chips -> chips.contains(Kind.DOCKED) && !chips.contains(Kind.RENDEZVOUS_CANCELLED));
    }

    @Test
    void onlyTheCopilotBrakesRungByRungAndPastTheTopFollowsAgain() {
        arriveAtHighSpeed();
        ada.world.selectedWarp = 100;
        table.run(5);
        assertThat(List.of(ada.time().brakeDown(), bob.time().brakeDown())).containsExactly(false, true);
        table.run(2);
        assertThat(ada.frame.warp()).isEqualTo(10);
        assertThat(ada.rendezvous().rateHolder()).isEqualTo(RateHolder.PARTNER_BRAKING);
        for (double rung : List.of(100.0, 1000.0, 10_000.0, 100_000.0, 0.0)) {
            bob.time().brakeUp();
            assertThat(bob.time().status().arm().brake()).isEqualTo(rung);
        }
    }

    @Test
    @Tag("regression-26")
    void anAwayPartnerKeepsTheArmAndOneWhoLeavesReleasesIt() {
        meet(1e6, 100_000);
        table.hub.setAway("bob", true);
        table.run(20);
        assertThat(List.of(ada.rendezvous().partnerAway(), ada.rendezvous().coasting()))
                .containsOnly(true);
        bob.leave();
        table.run(2);
        assertThat(ada.rendezvous().arm()).isNull();
        assertThat(ada.chips).containsOnlyOnce(Kind.RENDEZVOUS_CANCELLED);
    }

    @Test
    @Tag("regression-27")
    void aPeerMissingForOneTickAtTauCancelsNothing() {
        meet(1e6, 1);
        table.run(40);
        bob.world.system = "Elsewhere";
        table.run(1);
        bob.world.system = "Sol";
        table.run(1);
        assertThat(ada.frame.ghosts()).isEmpty();
        table.run(5);
        assertThat(ada.rendezvous().coasting()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 100_000})
    @Tag("regression-27")
    @Tag("regression-28")
    void aPausedPartnerHoldsTheLeaderBeforeAndPastTauWithoutChips(long tauInSeconds) {
        meet(1e6, tauInSeconds);
        table.run(40);
        bob.chips.clear();
        for (int pauses = 0; pauses < 3; pauses++) {
            bob.world.paused = true;
            table.run(20);
            assertThat(ada.rendezvous().hold()).isTrue();
            assertThat(ada.frame.warp()).isZero();
            bob.world.paused = false;
            table.run(20);
            assertThat(ada.frame.warp()).isPositive();
        }
        assertThat(List.of(ada.chips, bob.chips)).allMatch(List::isEmpty);
    }

    @Test
    @Tag("regression-29")
    void aChangedTauAndAPauseAreEachReportedAtOnce() {
        seatBob(1e6);
        for (long seconds : List.of(9000, 8000)) {
            ada.time().propose("bob", Table.START.plusSeconds(seconds), 0);
            table.run(1);
            assertThat(ada.report().rendezvous().tau()).isEqualTo(Table.START.plusSeconds(seconds));
        }
        // Already at a standstill, so that only the pause is news.
        ada.world.selectedWarp = 0;
        table.run(1);
        ada.world.paused = true;
        table.run(1);
        assertThat(ada.report().paused()).isTrue();
    }

    @Test
    @Tag("regression-30")
    void onlyARealChangeDegradesAnEncounter() {
        meet(5_605_000, 10_000);
        for (double along : List.of(11_000.0, 1e6)) {
            assertThat(ada.chips).isEmpty();
            bob.world.change(
                    1, craft -> craft.with(bob.motionAt(bob.world.time.plusMillis(Math.round(along / 7.546)))));
            table.run(3);
        }
        assertThat(ada.chips).containsExactly(Kind.RENDEZVOUS_DEGRADED);
    }

    @Test
    @Tag("regression-30")
    void noWaypointUsesACraftOnAnotherPrimary() {
        meet(1e6, 1);
        table.seats.forEach(seat -> seat.world.bodies.put("moon", seat.world.body("earth")));
        bob.world.change(1, craft -> new ToyCraft(1, craft.parts(), "moon", craft.motion(), false, false));
        ada.world.nextApproach = Optional.of(new Encounter(Table.START.plusSeconds(900), 1));
        table.run(40);
        assertThat(ada.chips).containsExactly(Kind.RENDEZVOUS_DEGRADED);
    }

    private void proposeToBobFromTheFuture() {
        seatBob(1e6);
        ada.world.coast(500);
        ada.time().propose("bob", Table.START.plusSeconds(9000), 0);
        table.run(1);
    }

    @Test
    @Tag("regression-31")
    void aProposalAcrossATimeGapIsBlockedAndSaysWhoMustSync() {
        proposeToBobFromTheFuture();
        Proposal proposal = bob.rendezvous().proposal();
        assertThat(proposal.blocked()).isTrue();
        assertThat(proposal.aheadBySeconds()).isCloseTo(-500, within(0.1));
        assertThat(ada.rendezvous().waitingFor()).isEqualTo(Wait.GAP);
        assertThat(bob.time().accept()).isFalse();
        assertThat(bob.chips).isEmpty();
    }

    @Test
    @Tag("regression-32")
    void warpKeysDoNotEndACoastAndManualThrustDoes() {
        meet(1e6, 100_000);
        ada.world.selectedWarp = 10;
        table.run(20);
        assertThat(ada.frame.warp()).isEqualTo(1200);
        ada.world.thrusting = true;
        table.run(2);
        assertThat(List.of(ada.chips, bob.chips)).allMatch(chips -> chips.contains(Kind.RENDEZVOUS_CANCELLED));
    }

    @Test
    @Tag("regression-32")
    void aCoastDoesNotOverrideARunningSync() {
        proposeToBobFromTheFuture();
        assertThat(bob.time().syncTo("ada")).isTrue();
        table.runUntil(() -> bob.time().accept());
        bob.tick();
        assertThat(bob.rendezvous().coasting()).isFalse();
        assertThat(bob.rendezvous().waitingFor()).isEqualTo(Wait.SELF);
        table.runUntil(() -> bob.rendezvous().coasting());
        assertThat(bob.chips).contains(Kind.SYNCED);
    }

    @Test
    @Tag("regression-34")
    void leavingClearsTheArmAndTheCoast() {
        meet(1e6, 100_000);
        bob.leave();
        assertThat(bob.time().status()).isEqualTo(RendezvousStatus.NONE);
        RelayFrame left = bob.relay.tick(table.nanos);
        assertThat(left.partners()).isEmpty();
        assertThat(left.warp()).isEqualTo(1);
    }

    @Test
    void aStoppedPartnerDoesNotLiftAThirdPlayersClamp() {
        table.seat("al", -4000);
        seatBob(34_000);
        // Both propose, so the terminal phase has no seats and the lowest rate still applies.
        ada.time().propose("bob", Table.START.plusSeconds(1), 0);
        bob.time().propose("ada", Table.START.plusSeconds(1), 0);
        table.run(30);
        assertThat(ada.rendezvous().arm().terminal()).isTrue();
        bob.world.paused = true;
        bob.world.coast(60);
        ada.world.selectedWarp = 100;
        table.run(5);
        assertThat(ada.frame.partners()).containsExactly("al", "bob");
        assertThat(ada.frame.warp()).isEqualTo(1);
    }
}
