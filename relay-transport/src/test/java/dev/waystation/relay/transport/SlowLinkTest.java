package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlowLinkTest {
    private final VirtualWorld world = new VirtualWorld();

    @Test
    void aSlowLineGetsEveryOwnersLatestAndDelaysNobody() {
        List<VirtualPlayer> burners =
                IntStream.range(0, 6).mapToObj(i -> world.join("burner" + i)).toList();
        VirtualPlayer quick = world.join("quick");
        VirtualPlayer slow = world.join("slow");
        slow.machine.bandwidth(8 << 10);
        world.net.every(ofMillis(50), () -> burners.forEach(this::burn));

        world.net.run(ofSeconds(10));

        for (VirtualPlayer burner : burners) {
            assertThat(age(quick, burner)).isLessThanOrEqualTo(ofMillis(100));
            assertThat(age(slow, burner)).isBetween(ofMillis(100), ofSeconds(2));
        }
        assertThat(slow.received.size()).isLessThan(quick.received.size() / 5);
        assertThat(world.server.router().count(Counter.HELD_BACK)).isZero();
    }

    @Test
    void aPlayerWhoDoesNotAcknowledgeIsSentOneBatchAndIsCutOffAfterHalfAMinute() throws Exception {
        VirtualPlayer ada = world.join("ada");
        BareMember deaf = BareMember.joining(world, "deaf");
        deaf.enter(SigningKey.generate());
        world.net.every(ofMillis(500), () -> burn(ada));

        world.net.run(ofSeconds(29));

        assertThat(deaf.inbox).hasSize(1);
        assertThat(deaf.awaitRemoval()).isEqualTo("Your connection fell too far behind.");
    }

    @Test
    void acknowledgingWithoutReadingGetsAPlayerRemoved() throws Exception {
        VirtualPlayer ada = world.join("ada");
        BareMember blind = BareMember.joining(world, "blind");
        blind.enter(SigningKey.generate());
        burn(ada);
        world.settle();

        blind.send(blind.host(), new byte[] {Wire.ACK, 0, 0, 0, 0, 0, 0, 0, 1});

        assertThat(blind.awaitRemoval()).isEqualTo("Your game acknowledged a batch that it had not read.");
    }

    @Test
    void withTheAdvisedLimitsAFloodedPlayerIsRemovedAndTheHubIsNotHeldBack() {
        world.server.router().stop();
        world.server.startRouter(Limits.defaults()
                .with(Limit.MAX_PAYLOAD, 2 << 20)
                .with(Limit.BACKLOG, 5 << 20)
                .with(Limit.MIN_DRAIN_RATE, 16 << 20)
                .with(Limit.STALL_TIMEOUT, 1000));
        VirtualPlayer ada = world.join("ada");
        VirtualPlayer bob = world.join("bob");
        VirtualPlayer slow = world.join("slow");
        slow.machine.bandwidth(128 << 10);
        BareMember flooder = BareMember.joining(world, "flooder");
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        for (int i = 0; i < 12; i++) {
            flooder.send(flooder.session.members().get(3).id(), noise);
        }
        world.net.every(ofMillis(50), () -> burn(ada));

        world.net.run(ofSeconds(2));

        assertThat(age(bob, ada)).isLessThanOrEqualTo(ofMillis(100));
        assertThat(world.server.router().count(Counter.CLOSED_TOO_SLOW)).isOne();
    }

    @Test
    void aReportLargerThanABatchArrivesWhole() {
        VirtualPlayer ada = world.join("ada");
        VirtualPlayer bob = world.join("bob");
        CraftReport fleet = VirtualWorld.report(ada.owner(), START, CraftReport.MAX_CRAFTS);
        assertThat(Wire.encode(new HubMessage.Report(fleet))).hasSizeGreaterThan(Wire.MAX_BATCH_BYTES);

        ada.report(fleet);

        world.runUntil(() -> fleet.equals(bob.reports.get(ada.owner())));
    }

    @Test
    void reportsFlowWhileTheLedgerWaitsForItsDisk() {
        VirtualPlayer ada = world.join("ada");
        VirtualPlayer bob = world.join("bob");
        world.ledgerIsStuck = true;
        ada.startCall(new Command.Claim(1, bob.owner(), 1));
        world.net.every(ofMillis(50), () -> burn(ada));

        world.net.run(ofSeconds(3));
        assertThat(age(bob, ada)).isLessThanOrEqualTo(ofMillis(100));

        world.ledgerIsStuck = false;
        assertThat(ada.awaitAnswer().docks().docks()).hasSize(1);
    }

    @Test
    void aLargeCallIsNotRepeatedOntoALineThatIsStillSendingIt() {
        VirtualPlayer ada = world.join("ada");
        byte[] craft = new byte[200 << 10];
        new Random(1).nextBytes(craft);
        PlayerMessage call =
                new PlayerMessage.Call(2, new Command.KeepCopy(1, 0, new Cargo(GameBytes.of(craft), START, "ada")));
        ada.machine.bandwidth(50 << 10);
        ada.received.clear();

        while (ada.received.isEmpty()) {
            ada.link.send(call);
            world.net.run(ofSeconds(1));
        }
        world.net.run(ofSeconds(20));

        assertThat(ada.received).hasSize(1);
    }

    private Instant now() {
        return START.plus(world.net.elapsed());
    }

    private void burn(VirtualPlayer player) {
        player.report(VirtualWorld.report(player.owner(), now(), 4));
    }

    private Duration age(VirtualPlayer viewer, VirtualPlayer reporter) {
        return Duration.between(viewer.reports.get(reporter.owner()).subspaceTime(), now());
    }
}
