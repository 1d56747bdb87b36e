package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.transport.internal.hub.CargoLimit;
import dev.waystation.relay.transport.internal.hub.ReportCache;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What one player can and cannot do to a hub, and through it to the others. */
class BoundsTest {
    private final VirtualWorld world = new VirtualWorld(HubOptions.named("Sol").rosterSize(2));
    private final VirtualPlayer ada = world.join("ada");

    @Test
    void aBadMessageIsAnsweredWithItsFieldAndChangesNothing() throws Exception {
        SigningKey identity = SigningKey.generate();
        BareMember bob = BareMember.joining(world, "bob");
        bob.enter(identity);

        bob.send("""
                {"type":"report","report":{"owner":"%s","subspace_time":"2100-01-01T00:00:00Z",
                "crafts":[{"id":1},{"id":-1}]}}""".formatted(identity.owner()));
        assertThat(bob.readUntil("rejected")).contains("report.crafts[1].id: expected a whole number");
        bob.send(" ".repeat(Wire.MAX_MESSAGE_BYTES + 1));
        assertThat(bob.readUntil("rejected")).contains("has 1572865 bytes; the limit is 1572864");
        bob.send("");
        assertThat(bob.readUntil("rejected")).contains("expected a JSON object");

        world.settle();
        assertThat(ada.reports).isEmpty();
        assertThat(world.hub.hub.frontier()).isEmpty();
        assertThat(ada.statuses).containsEntry(identity.owner(), Status.LIVE);
    }

    @Test
    void anAbsurdClockIsShownButDoesNotMoveTheFrontier() {
        VirtualPlayer bob = world.join("bob");
        reportAt(ada, START);
        Instant absurd = Instant.parse("9999-01-01T00:00:00Z");

        reportAt(bob, absurd);

        assertThat(ada.reports.get(bob.owner()).subspaceTime()).isEqualTo(absurd);
        assertThat(world.hub.hub.frontier()).contains(START);
    }

    @Test
    void theFrontierKeepsUpWithTheTopWarpAndGoesNoFaster() {
        Instant time = START;
        for (int second = 0; second < 100; second++) {
            time = START.plusSeconds(100_000L * second);
            reportAt(ada, time);
        }
        assertThat(world.hub.hub.frontier()).contains(time);

        for (int year = 1; year <= 10; year++) {
            reportAt(ada, time.plus(Duration.ofDays(365L * year)));
        }
        assertThat(Duration.between(time, world.hub.hub.frontier().orElseThrow())
                        .toSeconds())
                .isBetween(60 * 100_000L, 71 * 100_000L);
    }

    @Test
    void aFullRosterTakesNoNewOwnerAndStillTakesItsOwn() {
        SigningKey bob = SigningKey.generate();
        world.join("bob", bob).link.close();

        VirtualPlayer third = new VirtualPlayer(world, "cy", world.invite, "", SigningKey.generate());
        world.runUntil(() -> third.farewell != null);

        assertThat(third.farewell).isEqualTo("This world has 2 players on its roster, and takes no new ones.");
        assertThat(world.join("bob again", bob).link.isConnected()).isTrue();
    }

    @Test
    void aFloodCostsItsSenderTheConnection() throws Exception {
        BareMember flooder = BareMember.joining(world, "flooder");
        flooder.enter(SigningKey.generate());

        for (int i = 0; i < 5_000; i++) {
            flooder.send("{\"type\":\"refresh\",\"revision\":0}");
        }

        assertThat(flooder.awaitRemoval()).isEqualTo("Your game sent more than a player may.");
        assertThat(ada.link.isConnected()).isTrue();
    }

    @Test
    void aGameThatReportsTooOftenIsPacedByItsOwnLink() {
        VirtualPlayer bob = world.join("bob");
        CraftReport last = null;
        for (int i = 0; i < 5_000; i++) {
            last = VirtualWorld.report(ada.owner(), START.plusMillis(i), 0);
            ada.report(last);
        }
        world.net.run(ofMillis(100));

        assertThat(bob.reports).containsEntry(ada.owner(), last);
        assertThat(ada.link.problem()).isEmpty();
    }

    @Test
    void whatCannotBeWrittenIsExplainedToThePlayer() {
        Instant tooLate = Instant.parse("+10000-01-01T00:00:00Z");

        reportAt(ada, tooLate);
        assertThat(ada.link.problem().orElseThrow()).contains("subspace_time", "only the years 0 to 9999");
        assertThat(ada.farewell).isNull();

        ada.startCall(new Command.Note(1, 0, Command.Step.RETIRE, tooLate));
        world.settle();
        assertThat(ada.farewell).contains("only the years 0 to 9999");
    }

    @Test
    void aFullLedgerRefusesALargeCraftAndTakesASmallOne() throws IOException {
        Cargo large = cargo(Cargo.MAX_BYTES);
        Party other = new Party("other", "", 1);
        world.hub
                .hub
                .ledger()
                .seedFull(LongStream.rangeClosed(1, CargoLimit.MAX_BYTES / Cargo.MAX_BYTES)
                        .mapToObj(id -> new DockSnapshot(
                                new DockRecord(id, other, other, 1, DockPhase.ACTIVE, 0), Set.of(), null, large, null))
                        .toList());

        assertThat(keepCopy(99, CargoLimit.SMALL_BYTES + 1).cause()).isEqualTo(Refusal.Cause.STORAGE_FAILED);
        assertThat(keepCopy(99, CargoLimit.SMALL_BYTES)).isNull();
        assertThat(keepCopy(1, CargoLimit.SMALL_BYTES + 1))
                .as("in place of that dock's own")
                .isNull();
    }

    @Test
    void aFullCacheRefusesALargeReportAndTakesASmallOne() {
        ReportCache cache = new ReportCache();
        byte[] large = Wire.encode(new HubMessage.Report(VirtualWorld.report("any", START, CraftReport.MAX_CRAFTS)));
        int posted = 0;
        while (posted < 1_000 && cache.fits("owner" + posted, large)) {
            cache.put("owner" + posted++, large);
        }

        assertThat(posted).isBetween(100, 200);
        assertThat(cache.fits("late", Wire.encode(new HubMessage.Report(VirtualWorld.report("late", START, 50)))))
                .isTrue();
    }

    private Refusal keepCopy(long dockId, int bytes) {
        return ada.call(new Command.KeepCopy(dockId, 0, cargo(bytes))).refusal();
    }

    private static Cargo cargo(int bytes) {
        return new Cargo(GameBytes.of(new byte[bytes]), START, "");
    }

    private void reportAt(VirtualPlayer player, Instant time) {
        player.report(VirtualWorld.report(player.owner(), time, 1));
        world.net.run(ofSeconds(1));
    }
}
