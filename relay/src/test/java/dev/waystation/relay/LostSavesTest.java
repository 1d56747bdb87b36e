package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost keys, lost saves and second computers. */
class LostSavesTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1e6);

    @Test
    void aSaveIsRefusedUnderAnotherKeyAndStaysGoodUnderItsOwn() throws IOException {
        table.dock(ada, bob);
        ada.leave();

        Relay impostor = Relay.join(ada.world, table.hub.connect("new key"), "ada");
        assertThat(impostor.tick(0).ended().map(Refusal::cause)).contains(Cause.FOREIGN_SAVE);
        impostor.docks().checkpoint();
        assertThat(table.hub.roster()).hasSize(2);

        ada.join();
        table.run(1);
        assertThat(ada.frame.ready()).isTrue();
    }

    @Test
    void aSaveIsRefusedInAnotherWorld() throws IOException {
        ToyWorld world = new ToyWorld(Table.START);
        Relay.join(world, Hub.open(new InMemoryStorage(), "sol").connect("cy"), "Cy")
                .close();

        Relay elsewhere =
                Relay.join(world, Hub.open(new InMemoryStorage(), "vega").connect("cy"), "Cy");

        assertThat(elsewhere.tick(0).ended().orElseThrow().message())
                .startsWith("This save belongs to another shared world.");
    }

    @Test
    void aSaveOfVersion1IsKnownByItsLastMoveAndIsBoundOnceAccepted() throws IOException {
        table.disk.commit(new LedgerStorage.Entry(
                9, 3, null, List.of(), List.of(), List.of(new LedgerStorage.Account("cy", "Cy", 6, true))));
        table.restartHub();
        ToyWorld world = new ToyWorld(Table.START);
        world.checkpoint(Files.readAllBytes(Path.of("src/test/resources/saves/agent-state-1.bin")));

        assertThat(Relay.join(world, table.hub.connect("dee"), "Cy")
                        .tick(0)
                        .ended()
                        .map(Refusal::cause))
                .contains(Cause.FOREIGN_SAVE);
        try (Relay own = Relay.join(world, table.hub.connect("cy"), "Cy")) {
            assertThat(own.tick(0).ready()).isTrue();
        }

        assertThat(Relay.join(world, Hub.inMemory().connect("dee"), "Cy")
                        .tick(0)
                        .ended()
                        .map(Refusal::cause))
                .contains(Cause.FOREIGN_SAVE);
    }

    @Test
    void aLoginThatIsRefusedLeavesTheGoodSessionAlone() {
        ToyWorld second = new ToyWorld(Table.START);
        table.dock(ada, bob);
        LedgerStorage.Entry before = table.disk.load();

        assertThat(Relay.join(second, table.hub.connect("ada"), "other")
                        .tick(0)
                        .ended()
                        .map(Refusal::cause))
                .contains(Cause.STALE_SAVE);

        table.run(1);
        assertThat(ada.ending()).isEmpty();
        assertThat(bob.relay.roster()).extracting(RosterEntry::status).containsExactly(HubMessage.Status.LIVE);
        assertThat(table.disk.load()).isEqualTo(before);
    }

    @Test
    void aNewGameUnderAKnownKeyStartsAtTheFrontier() {
        table.run(1);
        bob.beginNewGame("new");
        ada.world.coast(30 * 86_400);
        table.run(101);

        bob.join();
        table.run(1);

        assertThat(bob.world.time).isAfter(Table.START.plusSeconds(30 * 86_400));
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void afterALostSaveThePlayerPlaysOnAndThePartnerHasTheirOwnCraft(boolean ownerLosesIt, boolean byTheHost)
            throws IOException {
        table.dock(ownerLosesIt ? ada : bob, ownerLosesIt ? bob : ada);
        ada.beginNewGame("new");
        ada.join();
        table.run(1);
        assertThat(ada.ending()).contains(Cause.STALE_SAVE);

        if (byTheHost) {
            assertThat(table.hub.reset("ada")).isTrue();
            ada.join();
        } else {
            ada.startAfresh();
        }
        table.run(5);

        assertThat(ada.parts()).containsExactly("new", "ada");
        assertThat(bob.parts()).containsExactly("bob");
        assertThat(table.hub.ledger().records()).isEmpty();
        assertThat(table.hub.ledger().incidents())
                .singleElement()
                .satisfies(incident -> assertThat(incident.describe())
                        .contains("\"ada\" (ada) was reset", "craft 1 of \"bob\" (bob)", "in dock 1"));
    }

    @Test
    void aNewGameIsFreeToDockWhileItsFormerPartnerIsAway() {
        Seat cy = table.seat("cy", 2e6);
        table.dock(bob, ada);
        bob.leave();
        ada.beginNewGame("new");
        ada.startAfresh();
        table.run(2);

        assertThat(ada.frame.riding()).isEmpty();
        table.dock(ada, cy);
    }

    @Test
    void theSaveThatWasGivenUpIsRefusedIfItTurnsUp() {
        table.dock(ada, bob);
        ToyWorld.Save lost = ada.world.save;
        ada.leave();
        ToyWorld.Save latest = ada.world.save;
        ada.beginNewGame("new");
        ada.startAfresh();
        table.run(5);

        for (ToyWorld.Save save : List.of(lost, latest)) {
            ada.world.load(save);
            ada.join();
            table.run(1);
            assertThat(ada.ending()).contains(Cause.STALE_SAVE);
        }
    }

    @Test
    void onlyANewGameCanStartAfresh() {
        ada.leave();
        assertThatThrownBy(ada::startAfresh).hasMessageStartingWith("only a new game can start afresh");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPlayerWhoIsRemovedLeavesNoGhostNoDockAndNoPartInAnothersCraft(boolean asOwner) throws IOException {
        table.dock(asOwner ? ada : bob, asOwner ? bob : ada);

        assertThat(table.hub.remove("ada")).isTrue();
        table.run(5);

        assertThat(ada.ending()).contains(Cause.CLOSED);
        assertThat(bob.parts()).containsExactly("bob");
        assertThat(bob.relay.roster()).isEmpty();
        assertThat(bob.relay.reports()).isEmpty();
        assertThat(table.disk.load().docks()).isEmpty();
        assertThat(table.disk.load().accounts()).hasSize(1);
    }
}
