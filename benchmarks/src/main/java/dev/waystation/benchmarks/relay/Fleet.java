package dev.waystation.benchmarks.relay;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Body;
import dev.waystation.relay.GhostWorld;
import dev.waystation.relay.Motion;
import dev.waystation.relay.Propagator;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One player's world: four craft on inclined ellipses. The first may burn, and then carries the time of its tick. */
final class Fleet implements GhostWorld {
    static final int CRAFT = 4;

    private static final String SYSTEM = "Sol";
    private static final Body EARTH = new Body(3.986e14, Vec3.ZERO);
    private static final double THRUST = 2;

    private final boolean watching;
    private volatile boolean burning;
    private final List<Motion> motions = new ArrayList<>();
    private Instant time = Instant.parse("2000-01-01T12:00:00Z");
    private GameBytes stamp = GameBytes.EMPTY;

    /** A player who is not watching has another system on screen, so it hears every report and places no ghosts. */
    Fleet(SplittableRandom random, boolean watching) {
        this.watching = watching;
        for (int i = 0; i < CRAFT; i++) {
            double radius = random.nextDouble(7e6, 2e7);
            double speed = Math.sqrt(EARTH.mu() / radius) * random.nextDouble(1, 1.15);
            double tilt = random.nextDouble(0.1, 1.4);
            Motion periapsis =
                    new Motion(new Vec3(radius, 0, 0), new Vec3(0, Math.cos(tilt), Math.sin(tilt)).times(speed));
            motions.add(coast(periapsis, random.nextDouble(1e4)));
        }
    }

    /** The time at which the tick behind this craft's report was due. Only for a craft that is burning. */
    static long stampOf(CraftState craft) {
        return ByteBuffer.wrap(craft.extra().toArray()).getLong();
    }

    void ignite() {
        burning = true;
    }

    void step(long nanos, long dueNanos) {
        time = time.plusNanos(nanos);
        motions.replaceAll(motion -> coast(motion, nanos / 1e9));
        if (burning) {
            Motion first = motions.get(0);
            motions.set(
                    0,
                    new Motion(
                            first.r(),
                            first.v().times(1 + THRUST * nanos / 1e9 / first.v().length())));
            stamp = GameBytes.of(
                    ByteBuffer.allocate(Long.BYTES).putLong(dueNanos).array());
        }
    }

    private static Motion coast(Motion from, double seconds) {
        return Objects.requireNonNull(Propagator.KEPLER.step(from.r(), from.v(), EARTH.mu(), seconds));
    }

    @Override
    public Instant now() {
        return time;
    }

    @Override
    public void startAt(Instant frontier) {
        time = frontier;
    }

    @Override
    public String system() {
        return watching ? SYSTEM : "elsewhere";
    }

    @Override
    public @Nullable Body body(String id) {
        return EARTH;
    }

    @Override
    public double mu(String system, String primary) {
        return EARTH.mu();
    }

    @Override
    public List<CraftState> crafts() {
        List<CraftState> crafts = new ArrayList<>(CRAFT);
        for (Motion motion : motions) {
            int id = crafts.size() + 1;
            GameBytes extra = id == 1 ? stamp : GameBytes.EMPTY;
            crafts.add(new CraftState(id, "Kestrel " + id, "", SYSTEM, "earth", motion.r(), motion.v(), false, extra));
        }
        return crafts;
    }
}
