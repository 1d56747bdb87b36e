package dev.waystation.examples.orbits.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.relay.Motion;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AutopilotTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("orbits.courses", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void endsAtRestBesideATargetOnAnyOrbit(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Craft ship = new Craft(1, anOrbit(random), List.of(new Craft.Part("Wren", "")));
        World world = new World(new Save(Save.DAWN, List.of(ship), GameBytes.EMPTY), save -> {});
        Motion target = anOrbit(random);
        Autopilot autopilot = new Autopilot();

        assertThat(autopilot.rendezvous(ship.motion(), target)).isTrue();
        for (int tick = 0; tick < 20_000 && autopilot.phase() != Autopilot.Phase.OFF; tick++) {
            double seconds =
                    Flight.TICK_SECONDS * (autopilot.phase() == Autopilot.Phase.COASTING ? autopilot.warpLimit() : 10);
            assertThat(world.step(seconds)).as("towed").isFalse();
            target = Planet.coast(target, seconds);
            world.cockpit.burn = autopilot.steer(world.flown().orElseThrow().motion(), target, seconds);
        }

        Motion end = world.flown().orElseThrow().motion();
        assertThat(end.r().distanceTo(target.r())).isBetween(100.0, 200.0);
        assertThat(end.v().distanceTo(target.v())).isLessThan(0.1);
    }

    private static Motion anOrbit(SplittableRandom random) {
        Motion circle = Planet.circling(random.nextDouble(200e3, 1_500e3), random.nextDouble(2 * Math.PI));
        return Planet.coast(
                new Motion(circle.r(), circle.v().times(random.nextDouble(1, 1.15))), random.nextDouble(1e4));
    }
}
