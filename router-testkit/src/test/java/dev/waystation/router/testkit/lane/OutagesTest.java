package dev.waystation.router.testkit.lane;

import static dev.waystation.router.client.LinkQuality.Path.LINK;
import static dev.waystation.router.client.LinkQuality.Path.UDP;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lane through every kind of trouble. A {@link Racer} checks throughout that no value follows a newer one. */
class OutagesTest {
    @ParameterizedTest
    @CsvSource({"Ada,true,false", "Ada,false,true", "Ben,true,false", "Ben,false,true"})
    void goesToTheLinkWhenOneDirectionIsBlockedAndComesBack(String who, boolean in, boolean out) throws Exception {
        Race race = new Race().start();
        Racer blocked = who.equals("Ada") ? race.ada : race.ben;
        assertThat(blocked.path()).isEqualTo(UDP);

        race.net.machine(who).blockUdp(in, out);
        race.run(8);
        assertThat(blocked.path()).isEqualTo(LINK);
        assertThat(race.router.count(Counter.UDP_MEMBERS)).isEqualTo(1);
        race.net.machine(who).blockUdp(false, false);
        race.run(1.5);

        assertThat(race.router.count(Counter.UDP_MEMBERS)).isEqualTo(2);
        assertThat(race.ben.longestGap).isLessThan(ofMillis(1400));
        race.assertLastValuesArrive();
    }

    @ParameterizedTest
    @CsvSource({"Ada,port", "Ben,port", "Ada,cut", "Ben,cut", "Ada,address", "Ben,address"})
    void followsAPlayerToANewPortOrSocket(String who, String change) throws Exception {
        Race race = new Race().start();
        switch (change) {
            case "port" -> race.net.machine(who).changeUdpPorts();
            case "cut" -> race.net.machine(who).cut();
            default -> race.net.machine(who).changeAddress();
        }
        race.run(2);

        assertThat(race.router.count(Counter.UDP_MEMBERS)).isEqualTo(2);
        assertThat(race.ben.longestGap).isLessThan(ofMillis(600));
        race.assertLastValuesArrive();
    }

    @Test
    void goesOnThroughARestartAndTheNewRouterHasEveryKey() throws Exception {
        Race race = new Race();
        race.ada.session.broadcastLatest(9, "flag");
        race.start().router.restart(ofSeconds(1));
        race.run(4);

        assertThat(race.router.count(Counter.UDP_MEMBERS)).isEqualTo(2);
        assertThat(race.ben.longestGap).isLessThan(ofMillis(2500));
        race.assertLastValuesArrive();
        Racer cy = race.join("Cy");
        race.net.settle();
        assertThat(cy.poll()).hasSize(4).contains("flag");
    }

    @ParameterizedTest
    @CsvSource({"Ada,false", "Ben,false", "Ada,true", "Ben,true"})
    void afterAStallOnePollGetsOneValueForEachKey(String who, boolean withoutUdp) throws Exception {
        Race race = new Race();
        race.net.machine("server").blockUdp(withoutUdp, withoutUdp);
        race.start().net.machine(who).stall(ofSeconds(8));
        race.run(0.1);
        race.polling = false;
        long before = race.router.count(Counter.LANE_DELIVERIES);
        race.run(8.3);

        assertThat(race.ben.poll()).hasSize(3);
        assertThat(race.ben.latest.get("Ada0")).isGreaterThan(race.frames - 10);
        assertThat(race.router.count(Counter.LANE_DELIVERIES) - before)
                .as("of 1,245 values")
                .isLessThan(400);
    }

    @Test
    void keysTakeTurnsOnALineThatIsTooNarrowForAll() throws Exception {
        Race race = new Race();
        race.bensMachine.bandwidth(40_000);
        race.net.every(Race.FRAME, () -> {
            race.frames++;
            for (int key = 0; key < 50; key++) {
                race.ada.session.broadcastLatest(key, key + ":" + race.frames + ":" + "x".repeat(100));
            }
            race.ben.poll();
        });
        race.run(20);

        assertThat(race.ben.latest)
                .hasSize(50)
                .allSatisfy((key, count) -> assertThat(count).isGreaterThan(race.frames - 150));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void holdsThroughRandomFaults(long seed) throws Exception {
        Race race = new Race(seed, Limits.defaults(), Race.TRACK);
        List<Machine> machines = List.of(race.adasMachine, race.bensMachine);
        machines.forEach(
                machine -> machine.loss(0.05).duplication(0.1).reordering(0.2).jitter(ofMillis(20)));
        race.start();
        Random random = new Random(seed);
        for (int step = 0; step < 15; step++) {
            Machine machine = machines.get(random.nextInt(2));
            switch (random.nextInt(6)) {
                case 0 -> machine.blockUdp(random.nextBoolean(), random.nextBoolean());
                case 1 -> machine.cut();
                case 2 -> machine.stall(ofMillis(random.nextInt(2000)));
                case 3 -> machine.changeUdpPorts();
                case 4 -> race.router.restart(ofMillis(50));
                default -> race.sending = !race.sending;
            }
            race.run(0.1 + 2 * random.nextDouble());
        }
        race.assertLastValuesArrive();
    }
}
