package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.transport.internal.hub.BackupWriter;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.sql.Backup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host can do to a running world. */
class HostOrdersTest {
    private static final SigningKey BOB = SigningKey.generate();

    private final VirtualWorld world =
            new VirtualWorld(HubOptions.named("Sol").rosterSize(3).addresses(member -> Optional.of("10.1.2.3")));
    private final VirtualPlayer ada = world.join("ada");
    private final VirtualPlayer bob = world.join("bob", BOB);

    @Test
    void oneLogLineJoinsHandleKeyAndAddress() {
        assertThat(world.log)
                .anyMatch(line -> line.contains("\"bob\"") && line.contains(bob.owner()) && line.contains("10.1.2.3"));
    }

    @Test
    void aKickedPlayerIsToldAndMayComeBack() throws IOException {
        order(HostOrder.kick(bob.owner()));

        assertThat(bob.farewell).isEqualTo("The host has removed you from the session.");
        assertThat(ada.statuses).containsEntry(bob.owner(), Status.OFFLINE);
        assertThat(refusalOf(BOB)).isNull();
    }

    @Test
    void aBanOutlastsTheHubUntilItIsLifted() throws IOException {
        order(HostOrder.ban(bob.owner()));
        assertThat(bob.farewell).contains("banned");
        world.startHub();
        assertThat(refusalOf(BOB)).contains("banned");

        order(HostOrder.unban(bob.owner()));

        assertThat(refusalOf(BOB)).isNull();
    }

    @Test
    void theAllowListEndsOtherSessionsAndTellsEachItsKey() throws IOException {
        order(HostOrder.allow(ada.owner()));
        order(HostOrder.allowListOnly(true));
        assertThat(ada.farewell).isNull();
        assertThat(bob.farewell).contains(bob.owner());
        assertThat(refusalOf(BOB)).contains(bob.owner());

        order(HostOrder.allow(bob.owner()));

        assertThat(refusalOf(BOB)).isNull();
    }

    @Test
    void aForgottenPlayerLeavesNothingBehindAndFreesAPlace() throws IOException {
        world.join("cy");
        bob.report(VirtualWorld.report(bob.owner(), START, 1));
        world.net.run(ofSeconds(6));
        assertThat(refusalOf(SigningKey.generate())).contains("takes no new ones");

        order(HostOrder.forget(bob.owner()));
        world.net.run(ofSeconds(6));

        assertThat(ada.statuses).containsEntry(bob.owner(), Status.FORGOTTEN);
        assertThat(world.storage.reports()).isEmpty();
        assertThat(world.storage.sightings()).hasSize(2);
        assertThat(world.log).anyMatch(line -> line.contains("was forgotten"));
        assertThat(refusalOf(BOB)).isNull();
        world.settle();
        assertThat(ada.statuses).containsEntry(bob.owner(), Status.LIVE);
    }

    @Test
    void anAnnouncementReachesEachPlayerOnceForTenMinutes() throws Exception {
        order(HostOrder.announce("Back at nine"));
        world.server.router().kill();
        world.server.startRouter();
        world.net.run(ofSeconds(10));
        VirtualPlayer soon = world.join("bob again", BOB);
        world.net.run(ofMinutes(10));
        VirtualPlayer late = world.join("cy");
        world.settle();

        assertThat(Stream.of(ada, soon, late)
                        .map(player -> player.received.stream()
                                .filter(HubMessage.Announcement.class::isInstance)
                                .count()))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void theFrontierCanBeSetBackAndItsSpeedBounded() throws IOException {
        ada.report(VirtualWorld.report(ada.owner(), START.plusSeconds(86_400), 1));
        world.settle();
        order(HostOrder.setFrontier(START));
        assertThat(world.storage.load().frontier()).isEqualTo(START);
        world.hub.registry.configure(HubOptions.named("Sol").frontierSpeed(100).config());

        for (int second = 1; second <= 12; second++) {
            bob.report(VirtualWorld.report(bob.owner(), START.plusSeconds(second * 7L * 86_400), 1));
            world.settle();
        }

        assertThat(world.hub.hub.frontier().orElseThrow())
                .isBetween(START.plusSeconds(7_000), START.plusSeconds(7_200));
    }

    @Test
    void aGuestCanReclaimAMinuteAfterAnUndockThatIsNotServed() throws IOException {
        DockRecord record = new DockRecord(
                1,
                new DockRecord.Party(ada.owner(), "ada", 1),
                new DockRecord.Party(bob.owner(), "bob", 1),
                1,
                DockPhase.ACTIVE,
                0);
        world.hub
                .hub
                .ledger()
                .seedFull(List.of(new DockSnapshot(
                        record, Set.of(), null, new Cargo(GameBytes.EMPTY, START, ada.owner()), null)));
        Command reclaim = new Command.Request(Command.Verb.RECLAIM, 1);
        bob.call(new Command.Request(Command.Verb.UNDOCK, 1));

        world.net.run(ofSeconds(59));
        assertThat(bob.call(reclaim).refusal().cause()).isEqualTo(Refusal.Cause.OWNER_PRESENT);
        world.net.run(ofSeconds(3));
        assertThat(bob.call(reclaim).refusal()).isNull();
    }

    @Test
    void backupsAreWrittenOnScheduleAcrossRestartsAndTheOldestGo(@TempDir Path folder) throws IOException {
        BackupSchedule schedule = new BackupSchedule(folder, Duration.ofHours(6), 2);
        Files.writeString(folder.resolve("world-mine.json"), "the host's own");
        for (int hour = 0; hour < 18; hour++) {
            new BackupWriter(world.storage, world.log::add).writeIfDue(schedule, START.plus(Duration.ofHours(hour)));
        }

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "world-mine.json", "world-20000101T180000Z.json", "world-20000102T000000Z.json");
        assertThat(Backup.read(folder.resolve("world-20000102T000000Z.json")).ledger())
                .isEqualTo(world.storage.load());
    }

    private void order(HostOrder order) throws IOException {
        world.hub.execute(order);
        world.settle();
    }

    /** Null if a new login with this key is let in. */
    private String refusalOf(SigningKey key) {
        VirtualPlayer player = new VirtualPlayer(world, "login" + world.steps.size(), world.invite, "", key);
        world.runUntil(() -> player.greeted || player.farewell != null);
        return player.farewell;
    }
}
