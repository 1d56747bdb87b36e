package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.Command.Verb;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.internal.custody.CustodyStateFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Docks under restarts, crashes, failed writes and old saves. {@link SimulationTest} mixes them at random. */
class DurabilityTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1000);

    @Test
    @Tag("regression-1")
    void aStackParkedForTransferIsDeliveredAfterARestart() {
        table.dock(ada, bob);
        accepted(ada.docks().requestTransfer(1));
        ada.tick();
        assertThat(table.onlyDock().cargo(Leg.TO_NEW_OWNER)).isNotNull();
        table.crashEverything();
        table.run(2);
        assertThat(ada.parts()).isEmpty();
        assertThat(bob.parts()).containsExactly("ada@ada", "bob");
    }

    @Test
    @Tag("regression-2")
    void aCraftThatItsGuestHasJustParkedSurvivesARestart() {
        accepted(ada.docks().claim(1, "bob", 1));
        table.crashEverything();
        bob.tick();
        assertThat(table.onlyDock().cargo(Leg.TO_FUSE)).isNotNull();
        table.crashEverything();
        table.run(2);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
        assertThat(bob.parts()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"UNDOCK", "RELEASE", "TRANSFER"})
    @Tag("regression-2")
    void aRequestSurvivesARestart(Verb verb) {
        table.dock(ada, bob);
        accepted(
                switch (verb) {
                    case UNDOCK -> bob.docks().requestUndock(1);
                    case RELEASE -> ada.docks().requestRelease(1);
                    default -> ada.docks().requestTransfer(1);
                });
        table.crashEverything();
        table.run(2);
        assertThat(bob.parts()).isEqualTo(verb == Verb.TRANSFER ? List.of("ada@ada", "bob") : List.of("bob"));
    }

    @Test
    @Tag("regression-3")
    void aFailedLedgerWriteIsRetriedUntilItLands() {
        accepted(ada.docks().claim(1, "bob", 1));
        table.storageFails = true;
        table.run(100);
        assertThat(table.disk.load().docks()).singleElement().matches(dock -> dock.parked() == null);
        table.storageFails = false;
        table.run(25);
        assertThat(table.disk.load().docks())
                .singleElement()
                .matches(dock -> dock.record().isIn(DockPhase.ACTIVE));
    }

    @Test
    @Tag("regression-3")
    void sessionsThatWriteAtOnceLoseNoDock() throws Exception {
        int threads = 4;
        int claimsEach = 100;
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Callable<Void>> sessions = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            Seat owner = table.seat("owner" + i, 0);
            Seat guest = table.seat("guest" + i, 0);
            sessions.add(() -> {
                start.await();
                for (long craft = 1; craft <= claimsEach; craft++) {
                    accepted(owner.docks().claim(craft, guest.name, craft));
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Void> session : pool.invokeAll(sessions)) {
                session.get();
            }
        } finally {
            pool.shutdown();
        }
        assertThat(table.disk.load().docks()).hasSize(threads * claimsEach);
    }

    @Test
    void aRequestThatLandedUnconfirmedRunsWithoutWaitingForAnother() {
        table.confirmationsFail = true;
        assertThat(cause(ada.docks().claim(1, "bob", 1))).isEqualTo(Cause.STORAGE_FAILED);
        table.confirmationsFail = false;
        table.run(25);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
    }

    @Test
    @Tag("regression-8")
    void aStackSurvivesAWriteThatFailsDuringAReclaim() {
        table.dock(ada, bob);
        ada.leave();
        table.storageFails = true;
        assertThat(cause(bob.docks().reclaim(1))).isEqualTo(Cause.STORAGE_FAILED);
        table.run(2);
        assertThat(bob.parts()).isEmpty();
        table.storageFails = false;
        table.crashEverything();
        accepted(bob.docks().reclaim(1));
        table.run(1);
        assertThat(bob.parts()).containsExactly("ada@ada", "bob");
    }

    @Test
    @Tag("regression-11")
    void bothPlayersAreToldOfAFuseAcrossRestarts() {
        accepted(ada.docks().claim(1, "bob", 1));
        bob.tick();
        table.storageFails = true;
        ada.tick();
        table.storageFails = false;
        table.crashEverything();
        ada.tick();
        table.crashEverything();
        table.run(3);
        assertThat(ada.chips).containsOnlyOnce(Kind.DOCKED);
        assertThat(bob.chips).containsOnlyOnce(Kind.DOCKED);
    }

    @Test
    @Tag("regression-19")
    void aRecordInAnUnknownPhaseDoesNotBlockItsCraftForEver() throws IOException {
        accepted(ada.docks().claim(1, "bob", 1));
        storeInUnknownPhase();
        assertThat(cause(ada.docks().claim(1, "bob", 1))).isEqualTo(Cause.ENGAGED);
        table.run(1);
        accepted(ada.docks().claim(1, "bob", 1));
    }

    @Test
    @Tag("regression-19")
    void aRecordInAnUnknownPhaseIsKeptIfItHoldsACraft() throws IOException {
        accepted(ada.docks().claim(1, "bob", 1));
        bob.tick();
        DockSnapshot stored = storeInUnknownPhase();
        table.run(5);
        assertThat(table.onlyDock()).isEqualTo(stored);
    }

    private DockSnapshot storeInUnknownPhase() throws IOException {
        DockSnapshot dock = DockScenario.inPhase(table.onlyDock(), 7);
        table.hub.ledger().seedFull(List.of(dock));
        return dock;
    }

    @ParameterizedTest
    @ValueSource(strings = {"ada", "bob", "ada bob", "hub", "hub ada", "hub bob", "hub ada bob"})
    void aCrashAtAnyStepOfADockAndAnUndockLosesAndDoublesNothing(String victims) {
        for (int crashAfter = 0; crashAfter < 7; crashAfter++) {
            Table fresh = new Table();
            Seat owner = fresh.seat("ada", 0);
            Seat guest = fresh.seat("bob", 1000);
            List<Runnable> steps = List.of(
                    () -> accepted(owner.docks().claim(1, "bob", 1)),
                    guest::tick,
                    owner::tick,
                    guest::tick,
                    () -> accepted(guest.docks().requestUndock(1)),
                    owner::tick,
                    guest::tick);
            steps.subList(0, crashAfter + 1).forEach(Runnable::run);
            if (victims.contains("hub")) {
                fresh.restartHub();
            }
            fresh.seats.stream().filter(seat -> victims.contains(seat.name)).forEach(Seat::crash);
            steps.subList(crashAfter + 1, steps.size()).forEach(Runnable::run);
            fresh.run(1);
            assertThat(List.of(owner.parts(), guest.parts()))
                    .as("after a crash at step %d", crashAfter)
                    .containsExactly(List.of("ada"), List.of("bob"));
        }
    }

    @Test
    void nothingLeavesAWorldThatCannotSaveAndThePlayerIsToldOnce() {
        bob.world.diskFull = true;
        accepted(ada.docks().claim(1, "bob", 1));
        table.run(30);
        assertThat(table.onlyDock().parked()).isNull();
        assertThat(bob.chips).containsOnlyOnce(Kind.SAVE_FAILED);
        bob.world.diskFull = false;
        table.run(2);
        assertThat(ada.parts()).containsExactly("ada", "bob@bob");
    }

    @Test
    void aSaveFromBeforeAHandOverIsRefusedAndTheLatestStillWorks() {
        ToyWorld.Save older = bob.world.save;
        table.dock(ada, bob);
        ToyWorld.Save latest = bob.world.save;
        bob.world.load(older);
        bob.join();
        table.run(1);
        assertThat(bob.frame.ended().map(Refusal::cause)).contains(Cause.STALE_SAVE);
        bob.world.load(latest);
        bob.join();
        table.run(1);
        assertThat(bob.frame.riding()).isPresent();
    }

    @Test
    void aCraftThatWillNotDecodeIsKeptAndReportedOnce() throws IOException {
        table.dock(ada, bob);
        accepted(ada.docks().requestRelease(1));
        ada.tick();
        table.hub.ledger().seedFull(List.of(DockScenario.unreadable(table.onlyDock())));
        table.run(5);
        assertThat(bob.chips).containsExactly(Kind.UNREADABLE_CRAFT);
        bob.world.readsTheFuture = true;
        table.run(1);
        assertThat(bob.parts()).containsExactly("bob");
    }

    @Test
    void aRecordsIdIsNotUsedAgainAfterARestart() {
        accepted(ada.docks().claim(1, "bob", 1));
        accepted(ada.docks().cancelClaim(1));
        table.crashEverything();
        accepted(bob.docks().claim(1, "ada", 1));
        assertThat(table.onlyDock().record().id()).isEqualTo(2);
    }

    @Test
    void aRelayStateThatIsCutChangedOrFromALaterVersionIsRefused() {
        table.dock(ada, bob);
        byte[] state = bob.world.savedRelayState();
        for (int at = 1; at < state.length; at++) {
            byte[] cut = Arrays.copyOf(state, at);
            byte[] changed = state.clone();
            changed[at] ^= 1;
            assertThatThrownBy(() -> CustodyStateFormat.decode(cut)).hasMessageContaining("damaged");
            assertThatThrownBy(() -> CustodyStateFormat.decode(changed)).hasMessageContaining("damaged");
        }
        state[0] = 3;
        assertThatThrownBy(() -> CustodyStateFormat.decode(state))
                .hasMessage("the saved relay state has version 3, and this library reads up to version 2");
    }

    @Test
    void bothPlayersAreToldWhenAHandOverCannotBeStoredAndWhenItHasBeen() {
        table.dock(ada, bob);
        accepted(ada.docks().requestRelease(1));
        table.storageFails = true;
        table.run(50);
        table.restartHub();
        table.run(50);
        assertThat(List.of(ada.chips, bob.chips)).containsOnly(List.of(Kind.HAND_OVER_DELAYED));

        table.storageFails = false;
        table.run(25);

        assertThat(List.of(ada.chips, bob.chips))
                .allSatisfy(chips -> assertThat(chips)
                        .containsOnlyOnce(Kind.HAND_OVER_DELAYED, Kind.HAND_OVER_RESUMED, Kind.UNDOCKED));
    }
}
