package dev.waystation.router.client.game;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class InterpolatorTest {
    private final Interpolator<Double> line = new Interpolator<>((from, to, fraction) -> from + (to - from) * fraction);

    @Test
    void blendsBetweenValuesAndHoldsTheFirstBeforeThem() {
        assertThat(line.sample(ofMillis(0))).isEmpty();
        add(100, 10);
        assertThat(line.sample(ofMillis(130))).contains(10.0);
        add(200, 20);
        add(300, 0);

        assertThat(List.of(at(0), at(150), at(200), at(275))).containsExactly(10.0, 15.0, 20.0, 5.0);
    }

    @Test
    void extrapolatesUpToItsBoundAndThenReturnsToTheLastValue() {
        add(100, 10);
        add(200, 20);

        assertThat(List.of(at(250), at(300), at(350), at(400), at(9000))).containsExactly(25.0, 30.0, 25.0, 20.0, 20.0);
    }

    @Test
    void ignoresStampsThatAreOldOrFarAhead() {
        add(100, 10);
        add(200, 20);
        add(150, 99);
        line.add(Duration.ofSeconds(Long.MAX_VALUE), 99.0, ofMillis(230));
        add(300, 30);

        assertThat(List.of(at(150), at(250))).containsExactly(15.0, 25.0);
    }

    @Test
    void standsStillThroughAPause() {
        add(100, 10);
        add(5000, 20);

        assertThat(List.of(at(4900), at(5000))).containsExactly(10.0, 20.0);
    }

    @Test
    void delayFollowsTheJitterWhileMovementStaysSmooth() {
        Random random = new Random(1);
        TreeMap<Integer, Integer> flying = new TreeMap<>();
        List<Long> delays = new ArrayList<>();
        double shown = 0;
        for (int now = 0; now < 30_000; now++) {
            if (now % 50 == 0) {
                flying.put(now + 40 + (now / 10_000 == 1 ? random.nextInt(80) : 0), now);
            }
            Integer stamp = flying.remove(now);
            if (stamp != null) {
                line.add(ofMillis(stamp), (double) stamp, ofMillis(now));
            }
            double next = line.sample(ofMillis(now)).orElse(0.0);
            if (now > 200) {
                assertThat(next - shown).isCloseTo(1, within(0.11));
            }
            shown = next;
            if (now % 10_000 == 9999) {
                delays.add(line.delay().toMillis());
            }
        }

        assertThat(delays.get(0)).isEqualTo(90);
        assertThat(delays.get(1)).isBetween(160L, 260L);
        assertThat(delays.get(2)).isBetween(90L, 95L);
    }

    private void add(int millis, double value) {
        line.add(ofMillis(millis), value, ofMillis(millis + 30));
    }

    private double at(int millis) {
        return line.at(ofMillis(millis)).orElseThrow();
    }
}
