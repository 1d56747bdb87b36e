package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class KeplerOracleTest {
    @TestFactory
    Stream<DynamicTest> stepsMatchTheExactSolution() throws IOException {
        return Oracle.cases("kepler.jsonl", line -> {
            Motion motion = Propagator.KEPLER.step(
                    Oracle.vec(line.get("r")),
                    Oracle.vec(line.get("v")),
                    line.get("mu").asDouble(),
                    line.get("dt").asDouble());
            assertThat(motion != null).isEqualTo(line.hasNonNull("expect"));
            if (motion != null) {
                Oracle.assertNear(
                        motion.r(), line.at("/expect/r"), line.get("tol_r").asDouble());
                Oracle.assertNear(
                        motion.v(), line.at("/expect/v"), line.get("tol_v").asDouble());
            }
        });
    }
}
