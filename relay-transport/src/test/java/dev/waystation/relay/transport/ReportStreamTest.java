package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.StreamRecords;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The reports that are built once for all who keep up. */
class ReportStreamTest {
    private final VirtualWorld world = new VirtualWorld();
    private final VirtualPlayer ada = world.join("ada");

    @Test
    void whateverChangesAndWhoeverJoinsOrLagsEveryReportThatArrivesIsOneThatWasSent() {
        Random random = new Random(1);
        List<VirtualPlayer> players = new ArrayList<>(List.of(ada, world.join("bob")));
        Map<String, CraftReport> latest = new HashMap<>();
        Set<CraftReport> sent = new HashSet<>();
        for (int step = 0; step < 3_000; step++) {
            VirtualPlayer player = players.get(random.nextInt(players.size()));
            CraftReport plain =
                    VirtualWorld.report(player.owner(), START.plusMillis(step), random.nextInt(8) == 0 ? 3 : 2);
            CraftReport report = new CraftReport(
                    plain.owner(),
                    plain.subspaceTime(),
                    plain.crafts().stream()
                            .map(craft -> new CraftState(
                                    craft.id(),
                                    random.nextInt(20) == 0 ? "Renamed" : "Tug",
                                    "",
                                    "Sol",
                                    "earth",
                                    craft.r(),
                                    craft.v(),
                                    false,
                                    GameBytes.of(new byte[random.nextInt(257)])))
                            .toList(),
                    random.nextInt(20) / 19,
                    random.nextInt(3),
                    random.nextInt(20) == 0,
                    plain.rendezvous(),
                    plain.wish());
            player.report(report);
            sent.add(report);
            latest.put(player.owner(), report);
            if (step % 500 == 250) {
                players.add(world.join("p" + step));
            }
            if (step % 300 == 0) {
                player.machine.bandwidth(random.nextBoolean() ? 8 << 10 : 8 << 20);
            }
            world.net.run(ofMillis(random.nextInt(30)));
        }
        players.forEach(player -> player.machine.bandwidth(8 << 20));
        world.net.run(ofSeconds(5));

        for (VirtualPlayer player : players) {
            Map<String, CraftReport> others = new HashMap<>(latest);
            others.remove(player.owner());
            assertThat(player.reports).isEqualTo(others);
            assertThat(player.received)
                    .filteredOn(HubMessage.Report.class::isInstance)
                    .allMatch(message -> sent.contains(((HubMessage.Report) message).report()));
            assertThat(player.received)
                    .as("it never had to connect again")
                    .filteredOn(HubMessage.WhoIsThere.class::isInstance)
                    .hasSize(1);
        }
    }

    @Test
    void aFollowerGetsDeltasAndAPlayerOfTheFirstReleaseGetsJson() throws Exception {
        BareMember follower = enter(Login.LEVEL);
        BareMember old = enter(0);
        ada.report(VirtualWorld.report(ada.owner(), START, 4));
        int whole = old.readUntil("subspace_time").length();
        world.net.run(ofMillis(200)); // It acknowledges nothing, and so has only a second.
        follower.inbox.clear();

        ada.report(VirtualWorld.report(ada.owner(), START.plusSeconds(1), 4));

        assertThat(old.readUntil("subspace_time")).contains("2000-01-01T12:00:01Z");
        assertThat(follower.next()).startsWith(Wire.STREAM).hasSizeLessThan(whole / 3);
    }

    @Test
    void aFollowerWhoStopsAcknowledgingIsSentASecondOfFramesAndThenOneBatch() throws Exception {
        BareMember deaf = enter(Login.LEVEL);
        world.net.every(
                ofMillis(100), () -> ada.report(VirtualWorld.report(ada.owner(), START.plus(world.net.elapsed()), 4)));

        world.net.run(ofSeconds(20));

        assertThat(deaf.inbox)
                .filteredOn(payload -> Wire.is(Wire.STREAM, payload))
                .hasSizeBetween(10, 12);
        assertThat(deaf.inbox)
                .filteredOn(payload -> Wire.is(Wire.BATCH, payload))
                .hasSize(1);
        assertThat(deaf.awaitRemoval()).isEqualTo("Your connection fell too far behind.");
    }

    @Test
    void aFrameThatIsCutOrChangedAnywhereIsReadOrRefusedWithoutACrash() {
        CraftReport report = VirtualWorld.report(ada.owner(), START, 2);
        ByteBuffer frame = ByteBuffer.allocate(4096);
        StreamRecords.putWhole(frame, Wire.encode(new HubMessage.Report(report)));
        StreamRecords.putDelta(frame, report);
        int refused = 0;
        for (int at = 0; at < frame.position(); at++) {
            byte[] changed = Arrays.copyOf(frame.array(), frame.position());
            changed[at] = -1;
            for (byte[] bytes : List.of(changed, Arrays.copyOf(frame.array(), at))) {
                try {
                    StreamRecords.read(ByteBuffer.wrap(bytes), "reader", new HashMap<>());
                } catch (IOException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(frame.position());
    }

    private BareMember enter(int level) throws IOException {
        BareMember member = BareMember.joining(world, "level" + level);
        member.enter(SigningKey.generate(), level);
        world.settle();
        return member;
    }
}
