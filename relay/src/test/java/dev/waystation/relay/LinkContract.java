package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What must hold over every {@link RelayLink}. A transport extends this, and supplies its venue. */
public abstract class LinkContract {
    private static final Instant START = Table.START;

    private final Disk disk = new Disk();
    private Venue venue;

    protected LinkContract() {}

    /** A venue whose hub has yet to be opened. */
    protected abstract Venue newVenue() throws IOException;

    @BeforeEach
    final void openHub() throws IOException {
        venue = newVenue();
        venue.open(disk);
    }

    @AfterEach
    final void closeHub() throws IOException {
        venue.close();
    }

    @TestFactory
    protected Stream<DynamicTest> theRecordedDockScenariosHold() throws IOException {
        return Oracle.cases("dock-scenarios.jsonl", line -> {
            try (Venue lockstep = new Lockstep(newVenue())) {
                DockOracleTest.check(line, lockstep);
            }
        });
    }

    @Test
    final void aReportArrivesWithEveryFieldAndNeverComesBack() {
        Tap ada = join("ada");
        Tap bob = join("bob");
        CraftState craft = new CraftState(
                -1,
                "Союз \"7\"\n🚀",
                "▲",
                "Sol",
                "earth",
                new Vec3(-0.0, Double.MIN_VALUE, 1e300),
                new Vec3(0.1, 1 / 3.0, -7546),
                true,
                GameBytes.of(new byte[] {0, '\n', -1}));
        CraftReport report = new CraftReport(
                ada.owner(),
                START.plusNanos(1),
                List.of(craft),
                -1,
                1200,
                true,
                new CraftReport.Rendezvous(bob.owner(), START.plusSeconds(600), 35e3, true, 10, true),
                new CraftReport.WarpWish(1e5, List.of(bob.owner()), bob.owner()));

        ada.report(report);
        bob.until("the report", () -> report.equals(bob.reports.get(ada.owner())));

        awaitReport(ada, bob, 0);
        assertThat(ada.reports).containsOnlyKeys(bob.owner());
        assertThat(ada.roster).containsOnlyKeys(bob.owner());
    }

    @Test
    final void aLatecomerGetsTheRosterTheReportsAndTheFrontier() {
        Tap ada = join("ada");
        ada.report(reportOf(ada, 86_400));
        Tap.await("the frontier", () -> venue.frontier().isPresent());

        Tap bob = connect("bob");
        assertThat(bob.call(new Command.Hello("bob", 0, 0)).startAt()).isEqualTo(START.plusSeconds(86_400));
        bob.until("ada", () -> bob.reports.containsKey(ada.owner()));
        assertThat(bob.roster.values()).containsExactly(new Presence(ada.owner(), "ada", Status.LIVE));
    }

    @Test
    final void aPlayerWhoFallsBehindGetsTheLatestReportAndNoBacklog() {
        Tap ada = join("ada");
        Tap slow = join("bob");
        Tap quick = join("cy");
        for (int second = 0; second < 100; second++) {
            awaitReport(quick, ada, second);
        }

        slow.until("the latest report", () -> reportOf(ada, 99).equals(slow.reports.get(ada.owner())));
        assertThat(slow.messages)
                .filteredOn(HubMessage.Report.class::isInstance)
                .hasSizeLessThan(10);
    }

    @Test
    final void anOlderReportCountsOnlyAsTheFirstOfALogin() {
        Tap ada = join("ada");
        Tap bob = join("bob");
        awaitReport(bob, ada, 100);
        ada.report(reportOf(ada, 50));
        ada.call(new Command.Request(Command.Verb.CANCEL, 0));
        Tap cy = join("cy");
        cy.until("ada", () -> cy.reports.containsKey(ada.owner()));
        assertThat(cy.reports.get(ada.owner())).isEqualTo(reportOf(ada, 100));

        awaitReport(bob, join("ada"), 10);
        assertThat(venue.frontier()).contains(START.plusSeconds(100));
    }

    @Test
    final void aReportInAnotherPlayersNameEndsTheSessionAndIsNotPassedOn() {
        Tap ada = join("ada");
        Tap bob = join("bob");
        Tap cy = join("cy");
        ada.report(reportOf(bob, 1_000));

        ada.until("the farewell", () -> ada.closed != null);
        assertThat(ada.closed.message()).isEqualTo("Your game sent a report in another player's name.");
        awaitReport(cy, bob, 1);
    }

    @Test
    final void aSecondLoginFencesTheFirst() {
        Tap first = join("ada");
        Tap bob = join("bob");
        Tap second = join("ada");

        first.until("the farewell", () -> first.closed != null);
        assertThat(first.closed.message()).isEqualTo("You have logged in from somewhere else.");
        first.link.send(new PlayerMessage.Call(9, new Command.Claim(1, bob.owner(), 1)));
        first.link.close();
        awaitReport(bob, second, 1);
        assertThat(bob.seesLive(second.owner())).isTrue();
        assertThat(venue.ledger().records()).isEmpty();
    }

    @Test
    final void aSecondLoginThatIsRefusedChangesNothing() {
        Tap first = connect("ada");
        assertThat(first.call(new Command.Hello("ada", 7, 0)).refusal()).isNull();
        Tap bob = join("bob");

        Tap second = connect("ada");
        assertThat(second.call(new Command.Hello("other", 5, 0)).refusal().cause())
                .isEqualTo(Cause.STALE_SAVE);
        second.link.close();

        awaitReport(bob, first, 1);
        assertThat(first.call(new Command.Claim(1, bob.owner(), 1)).refusal()).isNull();
        assertThat(bob.messages)
                .filteredOn(Presence.class::isInstance)
                .containsOnly(new Presence(first.owner(), "ada", Status.LIVE));
    }

    @Test
    final void aPlayerWhoLeavesIsOfflineAndTheirLastReportStays() {
        Tap ada = join("ada");
        Tap bob = join("bob");
        ada.report(reportOf(ada, 5));
        ada.link.close();
        ada.link.close();

        Presence offline = new Presence(ada.owner(), "ada", Status.OFFLINE);
        bob.until("ada to leave", () -> offline.equals(bob.roster.get(ada.owner())) && !bob.reports.isEmpty());
        assertThat(bob.reports).containsEntry(ada.owner(), reportOf(ada, 5));
        assertThat(ada.link.poll()).isInstanceOf(HubMessage.Closed.class);
        assertThat(ada.link.poll()).isNull();
    }

    @Test
    final void aRepeatedCallIsAnsweredAgainButNotRunAgain() {
        Tap ada = join("ada");
        PlayerMessage.Call claim =
                new PlayerMessage.Call(2, new Command.Claim(1, join("bob").owner(), 1));

        assertThat(ada.call(claim).refusal()).isNull();
        assertThat(ada.call(claim).refusal()).isNull();
        assertThat(ada.call(new PlayerMessage.Call(3, claim.command()))
                        .refusal()
                        .cause())
                .isEqualTo(Cause.ENGAGED);
    }

    @Test
    final void aFailedWriteIsAnErrorToTheCallerAndMovesNothing() {
        Tap ada = join("ada");
        Command claim = new Command.Claim(1, join("bob").owner(), 1);

        disk.full = true;
        Answer answer = ada.call(claim);
        assertThat(answer.refusal().cause()).isEqualTo(Cause.STORAGE_FAILED);
        assertThat(answer.docks().docks()).isEmpty();
        assertThat(disk.load().docks()).isEmpty();

        disk.full = false;
        assertThat(ada.call(claim).docks().docks()).hasSize(1);
    }

    @Test
    final void theLargestCraftReachesItsTakerUnaskedAndAgainAfterARestart() throws IOException {
        Tap ada = join("ada");
        Tap bob = join("bob");
        DockSnapshot dock =
                ada.call(new Command.Claim(1, bob.owner(), 1)).docks().docks().get(0);
        byte[] craft = new byte[Cargo.MAX_BYTES];
        new Random(1).nextBytes(craft);
        Cargo cargo = new Cargo(GameBytes.of(craft), START, bob.owner());
        Move offer = new Move(
                -7, 0, Move.Kind.OFFER, dock.record().id(), dock.record().epoch(), 1, cargo);

        assertThat(bob.call(new Command.Commit(offer)).docks().lastMove()).isEqualTo(-7);
        ada.until("the craft", () -> cargo.equals(ada.docks.docks().get(0).cargo(DockSnapshot.Leg.TO_FUSE)));

        venue.open(disk);
        ada.awaitWhoIsThere();
        Answer hello = ada.call(new Command.Hello("ada", 0, 0));
        assertThat(hello.docks().docks().get(0).cargo(DockSnapshot.Leg.TO_FUSE)).isEqualTo(cargo);
    }

    @Test
    final void twoGamesDockOnContactAndPartAfterTheHubRestarts() throws IOException {
        Game ada = new Game("ada", 0);
        Game bob = new Game("bob", 20);
        play(
                ada,
                bob,
                () -> ada.frame.riding().isPresent() || bob.frame.riding().isPresent());
        Game guest = ada.frame.riding().isPresent() ? ada : bob;
        Game owner = guest == ada ? bob : ada;
        // A guest rides as soon as the hub holds its craft, but can undock only once the hub has heard of the fuse.
        play(ada, bob, () -> venue.ledger().records().stream().anyMatch(dock -> dock.isIn(DockPhase.ACTIVE)));
        assertThat(owner.world.labels()).hasSize(2);
        assertThat(guest.world.labels()).isEmpty();

        venue.open(disk);
        var undock = guest.relay.docks().requestUndock(1);
        play(ada, bob, undock::isDone);
        Table.accepted(undock);
        play(ada, bob, () -> !guest.world.fleet.isEmpty());
        assertThat(ada.world.labels()).containsExactly("ada");
        assertThat(bob.world.labels()).containsExactly("bob");
    }

    private static void play(Game one, Game other, BooleanSupplier done) {
        Tap.await("the games", () -> {
            one.tick();
            other.tick();
            return done.getAsBoolean();
        });
    }

    private Tap connect(String name) {
        Tap tap = new Tap(venue.connect(venue.ownerOf(name)));
        tap.awaitWhoIsThere();
        return tap;
    }

    private Tap join(String name) {
        Tap tap = connect(name);
        assertThat(tap.call(new Command.Hello(name, 0, 0)).refusal()).isNull();
        return tap;
    }

    private static CraftReport reportOf(Tap player, long seconds) {
        return CraftReport.of(player.owner(), START.plusSeconds(seconds), List.of());
    }

    private static void awaitReport(Tap viewer, Tap reporter, long seconds) {
        CraftReport report = reportOf(reporter, seconds);
        reporter.report(report);
        viewer.until(report.toString(), () -> report.equals(viewer.reports.get(reporter.owner())));
    }

    private final class Game {
        final ToyWorld world;
        final Relay relay;
        RelayFrame frame;

        Game(String name, double along) {
            world = new ToyWorld(START, ToyCraft.of(1, Table.orbit(Table.LOW_ORBIT, along), List.of(name)));
            relay = Relay.join(world, venue.connect(venue.ownerOf(name)), name);
        }

        void tick() {
            frame = relay.tick(System.nanoTime());
        }
    }

    private static final class Disk implements LedgerStorage {
        private final InMemoryStorage memory = new InMemoryStorage();
        volatile boolean full;

        @Override
        public Entry load() {
            return memory.load();
        }

        @Override
        public void commit(Entry entry) throws IOException {
            if (full) {
                throw new IOException("disk full");
            }
            memory.commit(entry);
        }
    }
}
