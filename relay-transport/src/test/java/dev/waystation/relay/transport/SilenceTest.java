package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Live, away and offline, and the reprieve of a player whom another depends on. */
@Tag("regression-33")
class SilenceTest {
    private static final Instant TAU = START.plusSeconds(3600);
    private static final SigningKey ADA = SigningKey.generate();

    private final VirtualWorld world = new VirtualWorld();
    private final VirtualPlayer ada = world.join("ada", ADA);
    private final VirtualPlayer bob = world.join("bob");

    @Test
    void aSleepingGameIsAwayAfterAMinuteAndLiveWhenItWakes() {
        ada.awake = false;
        assertTurns(Status.LIVE, Status.AWAY, ofSeconds(60));
        assertThat(bob.statuses).containsEntry(ada.owner(), Status.AWAY);

        ada.awake = true;
        world.net.run(ofSeconds(3));
        assertThat(bob.statuses).containsEntry(ada.owner(), Status.LIVE);
    }

    @Test
    void itIsDroppedAfterTenMinutesAndToldWhy() {
        ada.awake = false;
        assertTurns(Status.AWAY, Status.OFFLINE, ofMinutes(10));

        ada.awake = true;
        world.settle();
        assertThat(ada.farewell).isEqualTo("You were dropped, because your game was silent for 10 minutes.");
        assertThat(world.log).anyMatch(line -> line.matches(".ada. \\([0-9a-f]{8}\\) is offline"));
    }

    @Test
    void eitherSideOfADockHasTwoHoursEvenInARendezvous() throws IOException {
        dock(DockPhase.ACTIVE);
        arm(ada, bob, START);
        arm(bob, ada, START);
        ada.awake = false;
        bob.awake = false;

        assertTurns(Status.AWAY, Status.OFFLINE, ofHours(2));
        assertThat(world.statusOf(bob)).isEqualTo(Status.OFFLINE);
    }

    @Test
    void aRendezvousGivesFourHours() {
        arm(ada, bob, START);
        arm(bob, ada, TAU.plusSeconds(300));
        ada.awake = false;

        assertTurns(Status.AWAY, Status.OFFLINE, ofHours(4));
    }

    @Test
    void aLoneArmAndAPendingDockGiveNothing() throws IOException {
        dock(DockPhase.PENDING);
        arm(ada, bob, START);
        ada.awake = false;

        assertTurns(Status.AWAY, Status.OFFLINE, ofMinutes(10));
    }

    @Test
    void theReprieveRunsOutTwoMinutesAfterThePartnerIsWellPastTheEncounter() {
        arm(ada, bob, START);
        arm(bob, ada, START);
        ada.awake = false;
        world.stepEvery(ofSeconds(1));
        world.net.run(ofMinutes(30));

        arm(bob, ada, TAU.plusSeconds(301));
        assertTurns(Status.AWAY, Status.OFFLINE, ofMinutes(2));
    }

    @Test
    void aDockedMachineThatGoesToSleepKeepsItsSeatAndItsOwnerCanTakeItOver() throws IOException {
        dock(DockPhase.ACTIVE);
        ada.suspend();
        ada.machine.unplug();
        world.stepEvery(ofSeconds(1));
        world.net.run(ofMinutes(30));
        assertThat(world.hub.sessionHost.session().members()).hasSize(2);
        assertThat(bob.statuses).containsEntry(ada.owner(), Status.AWAY);

        world.join("desktop", ADA);
        world.net.run(ofSeconds(3));
        assertThat(bob.statuses).containsEntry(ada.owner(), Status.LIVE);
    }

    @Test
    void aGameThatHangsAndIsKilledIsOfflineWithinSecondsThoughDocked() throws IOException {
        dock(DockPhase.ACTIVE);
        ada.awake = false;
        world.net.run(ofSeconds(20));

        ada.suspend();
        ada.machine.cut();
        ada.machine.unplug();
        world.net.run(ofSeconds(4));

        assertThat(world.statusOf(ada)).isEqualTo(Status.OFFLINE);
    }

    private void assertTurns(Status before, Status after, Duration in) {
        Duration margin = ofSeconds(5);
        world.stepEvery(ofSeconds(1));
        world.net.run(in.minus(margin));
        assertThat(world.statusOf(ada)).isEqualTo(before);
        world.net.run(margin.multipliedBy(2));
        assertThat(world.statusOf(ada)).isEqualTo(after);
    }

    private void dock(DockPhase phase) throws IOException {
        world.hub
                .hub
                .ledger()
                .seed(List.of(new DockRecord(
                        1, new Party(ada.owner(), "ada", 1), new Party(bob.owner(), "bob", 1), 1, phase, 0)));
    }

    private static void arm(VirtualPlayer player, VirtualPlayer toward, Instant now) {
        player.report(new CraftReport(
                player.owner(),
                now,
                List.of(),
                0,
                1,
                false,
                new CraftReport.Rendezvous(toward.owner(), TAU, 0, false, 0, false),
                CraftReport.WarpWish.NONE));
    }
}
