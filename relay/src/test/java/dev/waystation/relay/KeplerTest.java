package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Vec3;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What symmetry alone says of a step. {@link KeplerOracleTest} compares steps with exact answers. */
class KeplerTest {
    private static final double MU = ToyWorld.EARTH_MU;
    private static final double PERIAPSIS = 7e6;

    /** The state some time after periapsis, which lies on the x axis. */
    private static Motion afterPeriapsis(double eccentricity, double seconds) {
        double speed = Math.sqrt(MU * (1 + eccentricity) / PERIAPSIS);
        return Propagator.KEPLER.step(new Vec3(PERIAPSIS, 0, 0), new Vec3(0, speed, 0), MU, seconds);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 9.9e-7, 0.5, 0.999, 0.9999, 1, 1.0001, 2, 50})
    void aStepThroughPeriapsisEndsAtTheMirrorImageOfItsStart(double eccentricity) {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            double seconds = Math.pow(10, random.nextDouble(0, 7)) * (random.nextBoolean() ? 1 : -1);
            Motion start = afterPeriapsis(eccentricity, -seconds);
            Vec3 end = Propagator.KEPLER
                    .step(start.r(), start.v(), MU, 2 * seconds)
                    .r();
            Vec3 mirrored = new Vec3(start.r().x(), -start.r().y(), 0);
            assertThat(end.distanceTo(mirrored)).as("%s s each side", seconds).isLessThan(1e-10 * mirrored.length());
        }
    }

    @Test
    void anyFiniteInputGivesAnAnswerOrNoneAndNeverThrows() {
        Random random = new Random(1);
        int answered = 0;
        for (int i = 0; i < 20_000; i++) {
            double[] x = random.doubles(8, -200, 200)
                    .map(power -> Math.pow(10, power) * (random.nextInt(3) - 1))
                    .toArray();
            Motion motion = Propagator.KEPLER.step(
                    new Vec3(x[0], x[1], x[2]), new Vec3(x[3], x[4], x[5]), Math.abs(x[6]), x[7]);
            answered += motion == null ? 0 : 1;
        }
        assertThat(answered).isPositive();
    }
}
