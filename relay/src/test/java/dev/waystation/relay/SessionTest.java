package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.hub.ReportStore;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Joining, leaving and what one tick costs. */
class SessionTest {
    private final Table table = new Table();

    @Test
    void onlyANewPlayerStartsAtTheFrontier() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 1e6);
        table.run(1);
        bob.leave();
        ada.world.coast(1e6);
        table.run(101);
        bob.join();
        Seat cy = table.seat("cy", 2e6);
        table.run(1);
        assertThat(bob.world.time).isEqualTo(Table.START);
        assertThat(cy.world.time).isAfter(Table.START.plusSeconds(1_000_000));
        assertThat(cy.motionAt(cy.world.time)).isEqualTo(Table.orbit(Table.LOW_ORBIT, 2e6));
    }

    @Test
    void aNewPlayerWhoseFirstConnectionBreaksStillStartsAtTheFrontier() {
        table.seat("ada", 0).world.coast(1e6);
        table.run(1);
        Seat bob = table.seat("bob", 1e6);
        bob.crash();
        table.run(1);
        assertThat(bob.world.time).isAfterOrEqualTo(Table.START.plusSeconds(1_000_000));
    }

    @Test
    void aFlushedFrontierOutlivesTheHub() throws IOException {
        table.seat("ada", 0).world.coast(1e6);
        table.run(1);
        table.hub.flush();
        table.restartHub();
        assertThat(table.hub.frontier()).contains(Table.START.plusSeconds(1_000_000));
    }

    @Test
    void aWorldWaitsUntilTheHubHasAnswered() {
        table.lagTicks = 2;
        Seat ada = table.seat("ada", 0);
        table.run(1);
        assertThat(ada.frame.ready()).isFalse();
        assertThat(ada.frame.warp()).isZero();
        table.runUntil(() -> ada.frame.ready());
        assertThat(ada.world.time).isEqualTo(Table.START);
    }

    @Test
    void atMost64RequestsWaitAndLeavingAnswersThemAll() {
        table.lagTicks = 2;
        Seat ada = table.seat("ada", 0);
        table.run(20);
        List<CompletableFuture<Optional<Refusal>>> waiting =
                Stream.generate(() -> ada.docks().requestRelease(0)).limit(64).toList();
        assertThat(waiting).noneMatch(CompletableFuture::isDone);
        assertThat(cause(ada.docks().requestRelease(0))).isEqualTo(Cause.BUSY);
        ada.leave();
        assertThat(waiting).allMatch(outcome -> cause(outcome) == Cause.CLOSED);
    }

    @Test
    @Tag("regression-33")
    void aSecondLoginTakesASleepingSessionOverWithItsDock() {
        Seat ada = table.seat("ada", 0);
        table.dock(ada, table.seat("bob", 1e6));
        table.hub.setAway("ada", true);
        Relay sleeper = ada.relay;
        ada.world.load(ada.world.save);
        ada.join();
        table.run(1);
        assertThat(sleeper.tick(0).ended().map(Refusal::message)).contains("You have logged in from somewhere else.");
        assertThat(table.hub.roster()).contains(new Presence("ada", "ada", Status.LIVE));
        assertThat(ada.docks().isShared(1)).isTrue();
    }

    @Test
    void aReportInAnotherPlayersNameEndsTheSession() {
        Seat ada = table.seat("ada", 0);
        ada.cable.send(new PlayerMessage.Report(CraftReport.of("bob", Table.START, List.of())));
        table.run(1);
        assertThat(ada.frame.ended().map(Refusal::message))
                .contains("Your game sent a report in another player's name.");
        assertThat(table.hub.reports()).isEmpty();
    }

    @Test
    void aTickPropagatesEachOtherCraftOnce() {
        AtomicInteger steps = new AtomicInteger();
        table.seat("bob", 4000).launch("tug");
        table.seat("cy", 8000);
        table.settings = RelaySettings.DEFAULTS.withPropagator((r, v, mu, seconds) -> {
            steps.incrementAndGet();
            return Propagator.KEPLER.step(r, v, mu, seconds);
        });
        Seat ada = table.seat("ada", 0);
        table.run(5);
        steps.set(0);
        table.run(1);
        assertThat(ada.frame.ghosts()).hasSize(3);
        assertThat(steps)
                .as("three ghosts, and the own craft against its last report")
                .hasValue(4);
    }

    @Test
    void aGameThatWantsOnlyGhostsSeesAndIsSeenAndClampsNobody() throws IOException {
        Seat ada = table.seat("ada", 0);
        ToyWorld sky = new ToyWorld(Table.START, ToyCraft.of(1, Table.orbit(Table.LOW_ORBIT, 20), List.of("bob")));
        try (Relay bob = Relay.join(new GhostsOnly(sky), table.hub.connect("bob"), "Bob")) {
            ada.world.selectedWarp = 10;
            bob.tick(0);
            table.run(2);
            assertThat(ada.frame.ghosts()).extracting(Ghost::handle).containsExactly("Bob");
            assertThat(ada.frame.warp()).isEqualTo(10);
            RelayFrame frame = bob.tick(1);
            assertThat(frame.ghosts()).extracting(Ghost::owner).containsExactly("ada");
            assertThat(frame.warp()).isInfinite();
            assertThatThrownBy(bob::time).hasMessage("shared time needs a world that implements WarpWorld");
            assertThatThrownBy(bob::docks).hasMessage("docking needs a world that implements DockWorld");
        }
    }

    private record GhostsOnly(ToyWorld world) implements GhostWorld {
        @Override
        public Instant now() {
            return world.now();
        }

        @Override
        public void startAt(Instant frontier) {
            world.startAt(frontier);
        }

        @Override
        public String system() {
            return world.system();
        }

        @Override
        public Body body(String id) {
            return world.body(id);
        }

        @Override
        public List<CraftState> crafts() {
            return world.crafts();
        }
    }

    @Test
    void aGameSeesTheReportsAndDockingsOfOthersWhereverTheyAre() {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 1e6);
        Seat cy = table.seat("cy", 2e6);
        cy.world.system = "Elsewhere";
        table.dock(ada, bob);

        assertThat(cy.frame.ghosts()).isEmpty();
        assertThat(cy.relay.reports()).containsExactly(ada.report(), bob.report());
        assertThat(cy.relay.dockings()).containsExactly(new Docking("ada", 1, "bob", 1));

        accepted(bob.docks().requestUndock(1));
        table.run(1);
        assertThat(cy.relay.dockings()).isEmpty();
    }

    @Test
    void aHostCanFollowTheReports() {
        try (ReportStore.Subscription reports = table.hub.subscribe()) {
            Seat ada = table.seat("ada", 0);
            table.run(1);

            assertThat(reports.poll()).isEqualTo(ada.report());
            assertThat(reports.poll()).isNull();
        }
    }
}
