package dev.waystation.benchmarks.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Body;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.GhostWorld;
import dev.waystation.relay.Ghosts;
import dev.waystation.relay.RelaySettings;
import dev.waystation.relay.hub.ReportStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Four craft per owner on assorted ellipses, reported up to a day before or after the viewer's time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
// A heap that is still growing spends more time in page faults than in the code being timed.
@Fork(
        value = 2,
        jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class RelayBenchmark {
    private static final Instant NOW = Instant.parse("2000-01-01T12:00:00Z");
    private static final Body EARTH = new Body(3.986e14, new Vec3(1.5e11, 0, 0));

    @Param({"100", "1000"})
    public int owners;

    private final ReportStore store = new ReportStore();
    private final Map<String, String> handles = new HashMap<>();
    private final Ghosts ghosts = new Ghosts(RelaySettings.DEFAULTS);
    private final GhostWorld viewer = new Viewer();
    private List<CraftReport> reports = List.of();

    @Setup
    public void fillTheSky() {
        Random random = new Random(1);
        for (int i = 0; i < owners; i++) {
            List<CraftState> fleet = LongStream.rangeClosed(1, 4)
                    .mapToObj(id -> craft(id, random))
                    .toList();
            store.report(CraftReport.of("owner-" + i, NOW.plusSeconds(random.nextInt(-86_400, 86_400)), fleet));
            handles.put("owner-" + i, "Pilot " + i);
        }
        reports = store.snapshot();
    }

    @Benchmark
    public List<CraftReport> snapshot() {
        return store.snapshot("owner-0");
    }

    @Benchmark
    public List<Ghost> ghostsFor() {
        return ghosts.ghostsFor(viewer, reports, handles);
    }

    private static CraftState craft(long id, Random random) {
        double radius = random.nextDouble(7e6, 4e7);
        double speed = Math.sqrt(EARTH.mu() / radius) * random.nextDouble(0.8, 1.25);
        Vec3 heading = new Vec3(random.nextDouble(-0.2, 0.2), 1, random.nextDouble(-1, 1));
        return CraftState.flying(
                id, "Craft " + id, "Sol", "earth", new Vec3(radius, 0, 0), heading.times(speed / heading.length()));
    }

    private static final class Viewer implements GhostWorld {
        @Override
        public Instant now() {
            return NOW;
        }

        @Override
        public void startAt(Instant frontier) {
            throw new UnsupportedOperationException("the viewer never joins");
        }

        @Override
        public String system() {
            return "Sol";
        }

        @Override
        public Body body(String id) {
            return EARTH;
        }

        @Override
        public List<CraftState> crafts() {
            return List.of();
        }
    }
}
