package dev.waystation.router.testkit.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The players of one session that outlives its router, each on a machine of its own. */
final class Party {
    static final SessionOptions DEN = SessionOptions.named("Den").seats(16).survivesRouter();

    final TestNetwork network;
    final List<Gamer> gamers = new ArrayList<>();
    final Limits limits;

    /** Every router that has been started, standby routers too. */
    final Set<TestRouter> routers = new LinkedHashSet<>();

    Party(long seed, Limits limits) {
        this.network = TestNetwork.seeded(seed);
        this.limits = limits;
    }

    Party() {
        this(1, Limits.defaults());
    }

    TestRouter startServer() {
        TestRouter router = network.machine("server").startRouter(limits);
        routers.add(router);
        return router;
    }

    Multiplayer.Builder<String> as(String name) {
        return Multiplayer.game("arena/1")
                .player(name)
                .messages(Codec.text())
                .network(network.machine(name).network());
    }

    Multiplayer.Builder<String> onStandby(String name) {
        return as(name).standby(network.machine(name).embeddedRouter(limits));
    }

    Gamer hostOnLan(String name, SessionOptions options) {
        return seat(name, as(name).build().host(network.machine(name).embeddedRouter(limits), options));
    }

    Gamer host(String name, TestRouter router, SessionOptions options) {
        return seat(name, as(name).build().host(router.address(), options));
    }

    Gamer join(String name, Gamer member) {
        return seat(name, onStandby(name).build().join(member.invite()));
    }

    Gamer add(String name, Session<String> session) {
        Gamer gamer = new Gamer(name, network.machine(name), session);
        gamers.add(gamer);
        return gamer;
    }

    /** Adds a player, and waits until its join has had its outcome. */
    Gamer seat(String name, Session<String> session) {
        Gamer gamer = add(name, session);
        runUntil(session.joined()::isDone);
        return gamer;
    }

    List<Gamer> playing() {
        return gamers.stream().filter(Gamer::isPlaying).toList();
    }

    void run(long millis) {
        network.run(Duration.ofMillis(millis));
        gamers.forEach(Gamer::poll);
    }

    void runUntil(BooleanSupplier condition) {
        network.runUntil(() -> {
            gamers.forEach(Gamer::poll);
            return condition.getAsBoolean();
        });
    }

    /** Has everyone play for a while. */
    void play(long millis) {
        Random dice = new Random(network.elapsed().toNanos());
        for (long played = 0; played < millis; played += 20) {
            playing().forEach(gamer -> gamer.act(dice));
            run(20);
        }
    }

    /** Causes a fault, plays on until all these have resumed, and returns how long that took. */
    Duration pauseAfter(Runnable fault, Gamer... survivors) {
        Duration start = network.elapsed();
        int before = survivors[0].interruptions;
        fault.run();
        while (survivors[0].interruptions == before
                || Stream.of(survivors).anyMatch(gamer -> gamer.session.isInterrupted())) {
            play(20);
            assertThat(survivors).allMatch(Gamer::isPlaying);
        }
        return network.elapsed().minus(start);
    }
}
