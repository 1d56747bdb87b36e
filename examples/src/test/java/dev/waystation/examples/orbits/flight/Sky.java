package dev.waystation.examples.orbits.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.relay.hub.Hub;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Flights around one hub, in virtual time. */
final class Sky {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Hub hub = Hub.inMemory();
    private final List<Player> flying = new ArrayList<>();
    private long nanos;

    /** A player whose controls the test works. */
    Player person(String name) {
        return new Player(name, name, (scene, controls) -> {}).join();
    }

    Player companion(String name) {
        return new Player(name, ScriptedPilot.handle(name), ScriptedPilot.companion()).join();
    }

    Player visitor(String name) {
        return new Player(name, name, ScriptedPilot.visitor()).join();
    }

    void run(Duration time) {
        long end = nanos + time.toNanos();
        runUntil("the time is up", () -> nanos >= end);
    }

    void runUntil(String what, BooleanSupplier done) {
        long end = nanos + PATIENCE.toNanos();
        do {
            nanos += Flight.TICK.toNanos();
            flying.forEach(player -> player.flight.tick(nanos));
        } while (!done.getAsBoolean() && nanos < end);
        assertThat(done.getAsBoolean()).as(what).isTrue();
    }

    final class Player {
        final List<String> news = new ArrayList<>();
        Scene scene;
        Controls controls;
        Save save;

        private final String name;
        private final String handle;
        private final Pilot script;
        private Flight flight;

        private Player(String name, String handle, Pilot script) {
            this.name = name;
            this.handle = handle;
            this.script = script;
            this.save = Save.newGame(name);
        }

        Player join() {
            flight = new Flight(new World(save, kept -> save = kept), hub.connect(name), handle, (seen, given) -> {
                scene = seen;
                controls = given;
                news.addAll(seen.news());
                script.fly(seen, given);
            });
            flying.add(this);
            run(Duration.ofMillis(100));
            return this;
        }

        void leave() throws IOException {
            flying.remove(this);
            flight.close();
            run(Duration.ofMillis(100));
        }

        void order(Order order) {
            controls.order(order);
            run(Duration.ofMillis(100));
        }

        /** The name of what the player is flying; empty while they ride. */
        String flown() {
            return scene.craft().map(Craft::name).orElse("");
        }

        boolean isDocked() {
            return scene.guest().isPresent() || scene.carrier().isPresent();
        }
    }
}
