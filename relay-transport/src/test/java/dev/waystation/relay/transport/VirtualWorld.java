package dev.waystation.relay.transport;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.transport.internal.hub.HubEngine;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** A router, a hub and players on the test kit's network. The test steps what threads would run. */
final class VirtualWorld {
    static final Instant START = Instant.parse("2000-01-01T12:00:00Z");

    final TestNetwork net = TestNetwork.seeded(1);
    final Machine server = net.machine("server");
    final RouterAddress router = server.startRouter().address();
    final WorldStorage storage = WorldStorage.inMemory();
    final List<String> log = new ArrayList<>();
    final List<Runnable> steps = new ArrayList<>();
    Machine hubMachine;
    HubEngine hub;
    Invite invite;
    /** While set, the hub's second thread is stuck in a write. */
    boolean ledgerIsStuck;

    private final HubOptions options;
    private TestNetwork.Task stepping;
    private int hubs;

    VirtualWorld() {
        this(HubOptions.named("Sol"));
    }

    VirtualWorld(HubOptions options) {
        this.options = options.log(log::add);
        startHub();
        stepEvery(ofMillis(10));
    }

    static Multiplayer<byte[]> gameOn(Machine machine) {
        return Multiplayer.game("test/1").network(machine.network()).build();
    }

    /** A report whose numbers do not compress. */
    static CraftReport report(String owner, Instant time, int crafts) {
        Random random = new Random(time.toEpochMilli() ^ owner.hashCode());
        return CraftReport.of(
                owner,
                time,
                LongStream.rangeClosed(1, crafts)
                        .mapToObj(id -> CraftState.flying(id, "Tug", "Sol", "earth", vector(random), vector(random)))
                        .toList());
    }

    private static Vec3 vector(Random random) {
        return new Vec3(random.nextDouble(), random.nextDouble(), random.nextDouble());
    }

    /** Abandons any earlier hub, as a crash would. */
    void startHub() {
        hubMachine = net.machine("hub" + ++hubs);
        Multiplayer<byte[]> game = gameOn(hubMachine);
        try {
            hub = null;
            HubEngine engine =
                    new HubEngine(game.network(), storage, options.config(), session -> game.host(router, session));
            engine.sessionHost.session().joined().await();
            invite = engine.sessionHost.session().invite().orElseThrow().withTag(engine.identity.owner());
            hub = engine;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    void stepEvery(Duration period) {
        if (stepping != null) {
            stepping.cancel();
        }
        stepping = net.every(period, () -> {
            if (hub != null) {
                hub.sessionHost.step();
                if (!ledgerIsStuck) {
                    hub.stepLedger();
                }
            }
            List.copyOf(steps).forEach(Runnable::run);
        });
    }

    VirtualPlayer join(String name) {
        return join(name, SigningKey.generate());
    }

    VirtualPlayer join(String name, SigningKey identity) {
        VirtualPlayer player = new VirtualPlayer(this, name, invite, "", identity);
        runUntil(() -> player.greeted);
        return player;
    }

    void runUntil(BooleanSupplier condition) {
        Duration deadline = net.elapsed().plusMinutes(2);
        net.runUntil(() -> condition.getAsBoolean() || net.elapsed().compareTo(deadline) > 0);
        assertThat(condition.getAsBoolean()).as("within two minutes").isTrue();
    }

    void settle() {
        net.run(ofSeconds(1));
    }

    Status statusOf(VirtualPlayer player) {
        return hub.registry.roster().stream()
                .map(KnownPlayer::sighting)
                .filter(sighting -> sighting.owner().equals(player.owner()))
                .findFirst()
                .orElseThrow()
                .status();
    }
}
