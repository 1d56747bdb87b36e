package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Table.Seat;
import dev.waystation.relay.hub.ReportStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReportingTest {
    private final ReportStore store = new ReportStore();
    private final Table table = new Table();

    private static CraftReport at(String owner, long second) {
        return CraftReport.of(owner, Instant.ofEpochSecond(second), List.of());
    }

    @Test
    void aStalledSubscriberWakesToEachOwnersLatest() {
        try (ReportStore.Subscription stalled = store.subscribe()) {
            IntStream.rangeClosed(1, 100)
                    .forEach(second -> List.of("b", "a").forEach(owner -> store.report(at(owner, second))));
            assertThat(Arrays.asList(stalled.poll(), stalled.poll(), stalled.poll()))
                    .containsExactly(at("b", 100), at("a", 100), null);
        }
    }

    @Test
    void aSubscriberWhoIsStalledHidesNoReportFromOthers() {
        try (ReportStore.Subscription stalled = store.subscribe()) {
            store.report(at("a", 1));
            try (ReportStore.Subscription later = store.subscribe()) {
                for (int second = 2; second <= 3; second++) {
                    store.report(at("a", second));
                    assertThat(later.poll()).isEqualTo(at("a", second));
                }
                store.report(at("a", 4));
                store.forget("a");
                store.report(at("a", 1));
                assertThat(List.of(later.poll(), stalled.poll())).containsOnly(at("a", 1));
            }
        }
    }

    @Test
    void aSnapshotIsOrderedByOwnerAndLeavesOutTheViewer() {
        List.of(at("c", 9), at("a", 1), at("", 4), at("b", 2)).forEach(store::report);
        assertThat(store.snapshot("b")).containsExactly(at("", 4), at("a", 1), at("c", 9));
    }

    @Test
    void anOlderReportReplacesNoNewerOneAndLeavesTheFrontier() {
        assertThat(List.of(store.report(at("a", 9)), store.report(at("a", 3)))).containsExactly(true, false);
        assertThat(store.snapshot()).containsExactly(at("a", 9));
        assertThat(store.frontier()).contains(Instant.ofEpochSecond(9));
    }

    @Test
    @Tag("regression-21")
    void aForgottenOwnerIsUnknownWhichIsNotTheSameAsHavingNoCraft() {
        List.of(at("a", 1), at("b", 2), at("c", 3)).forEach(store::report);
        store.forget("a");
        assertThat(store.latest("a")).isEmpty();
        assertThat(store.latest("b").map(CraftReport::crafts)).contains(List.of());
        assertThat(store.snapshot("c")).containsExactly(at("b", 2));
    }

    @Test
    void aSubscriberGetsNoReplayAndNothingAfterClosing() {
        store.report(at("a", 1));
        ReportStore.Subscription subscription = store.subscribe();
        assertThat(subscription.poll()).isNull();
        subscription.close();
        store.report(at("a", 2));
        assertThat(subscription.poll()).isNull();
    }

    @Test
    void aCraftThatCannotBePropagatedGivesNoGhostRatherThanANaN() {
        ToyWorld world = table.seat("ada", 0).world;
        Vec3 huge = new Vec3(1e308, 1e308, 0);
        List<CraftState> fleet = List.of(
                CraftState.flying(1, "far", "Sol", "earth", huge, Vec3.ZERO),
                CraftState.flying(2, "fast", "Sol", "earth", new Vec3(7e6, 0, 0), huge),
                CraftState.flying(3, "centre", "Sol", "earth", Vec3.ZERO, Vec3.ZERO));
        assertThat(new Ghosts(RelaySettings.DEFAULTS)
                        .ghostsFor(world, List.of(CraftReport.of("a", Instant.MIN, fleet)), Map.of()))
                .isEmpty();
    }

    @Test
    void noiseInTheAnglesCausesNoReports() {
        for (Vec3 v : List.of(
                new Vec3(100, -7700, 0), new Vec3(100, -7700, 1e-12), new Vec3(0, 6000, 5000), new Vec3(5000, 0, 0))) {
            ToyWorld world =
                    new ToyWorld(Table.START, ToyCraft.of(1, new Motion(new Vec3(7e6, 0, 0), v), List.of("A")));
            List<CraftReport> sent = new ArrayList<>();
            Reporter reporter = new Reporter(RelaySettings.DEFAULTS, sent::add);
            for (long tick = 0; tick < 1200; tick++) {
                world.coast(0.05);
                reporter.tick(world, CraftReport.of("a", world.now(), world.crafts()), tick * 50_000_000);
            }
            assertThat(sent).hasSize(12);
        }
    }

    @Test
    void theRateCapDelaysAChangeAndLosesNone() {
        Reporter reporter = new Reporter(RelaySettings.DEFAULTS.withMaxReportsPerSecond(1), store::report);
        ToyWorld world = table.seat("ada", 0).world;
        CraftReport changed = CraftReport.of("a", Table.START, world.crafts());
        assertThat(List.of(
                        reporter.tick(world, at("a", 0), 0),
                        reporter.tick(world, changed, 999_999_999),
                        reporter.tick(world, changed, 1_000_000_000)))
                .containsExactly(true, false, true);
    }

    @Test
    void aJumpIsReportedAtOnceAndAClockThatStepsBackDelaysNothing() {
        Seat ada = table.seat("ada", 0);
        table.run(2);
        ada.world.change(1, craft -> craft.with(Table.orbit(Table.LOW_ORBIT, 1e6)));
        table.run(1);
        assertThat(ada.report().subspaceTime()).isEqualTo(ada.world.time);
        table.nanos -= 3_600_000_000_000L;
        table.run(101);
        assertThat(ada.report().subspaceTime()).isEqualTo(ada.world.time);
    }

    @Test
    void ghostsKeepMovingAcrossCenturies() {
        ToyWorld world = table.seat("ada", 0).world;
        List<CraftReport> reports = List.of(CraftReport.of("a", Table.START, world.crafts()));
        world.time = Table.START.plus(Duration.ofDays(200_000));
        Vec3 before = new Ghosts(RelaySettings.DEFAULTS)
                .ghostsFor(world, reports, Map.of())
                .get(0)
                .position();
        world.time = world.time.plusSeconds(1);
        assertThat(new Ghosts(RelaySettings.DEFAULTS)
                        .ghostsFor(world, reports, Map.of())
                        .get(0)
                        .position()
                        .distanceTo(before))
                .isCloseTo(7546, within(1.0));
    }
}
