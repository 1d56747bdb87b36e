package dev.waystation.relay;

import dev.waystation.relay.internal.settings.Tuning;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The relay's constants. Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException}
 * naming the value at fault. Distances are in metres, speeds in metres per second, and a duration is sim time unless
 * it says otherwise. Every value can be read back, and its {@code with} method explains it.
 */
public final class RelaySettings implements Cloneable {
    public static final RelaySettings DEFAULTS = new RelaySettings(new Tuning());

    final Tuning tuning;

    private RelaySettings(Tuning tuning) {
        this.tuning = tuning;
    }

    public RelaySettings withPropagator(Propagator value) {
        return with(copy -> copy.propagator = Objects.requireNonNull(value, "propagator"));
    }

    /** The longest wall time between reports. */
    public RelaySettings withHeartbeat(Duration interval) {
        return with(copy -> copy.heartbeatNanos = Math.round(1e9 * seconds("heartbeat", interval)));
    }

    /** Caps the report rate. A report that is held back goes, brought up to date, as soon as the cap allows. */
    public RelaySettings withMaxReportsPerSecond(double rate) {
        return with(copy -> copy.reportGapNanos = Math.round(1e9 / positive("reports per second", rate)));
    }

    /** How much an orbital element, or the rate of time, must change to be reported. */
    public RelaySettings withTolerances(double orbit, double warp) {
        return with(copy -> {
            copy.orbitTolerance = positive("orbit tolerance", orbit);
            copy.warpTolerance = positive("warp tolerance", warp);
        });
    }

    /** The wall time that one of the game's ticks stands for. */
    public RelaySettings withTick(Duration tick) {
        return with(copy -> copy.tickSeconds = seconds("tick", tick));
    }

    /** The rates that a player can select, in rising order. */
    public RelaySettings withWarpLadder(List<Double> rates) {
        double below = 0;
        for (double rate : rates) {
            if (positive("warp ladder rung", rate) <= below) {
                throw new IllegalArgumentException("warp ladder " + rates + " must rise");
            }
            below = rate;
        }
        positive("number of warp ladder rungs", rates.size());
        return with(copy -> copy.ladder = List.copyOf(rates));
    }

    /** The gate within which clocks couple, and the wider one within which they stay coupled. */
    public RelaySettings withCoupling(double range, double speed, double stayRange, double staySpeed) {
        if (stayRange < range || staySpeed < speed) {
            throw new IllegalArgumentException(
                    "the gate for staying coupled is narrower than the gate for coupling, so players would flap between the two; widen it");
        }
        return with(copy -> {
            copy.couplingRange = positive("coupling range", range);
            copy.couplingSpeed = positive("coupling speed", speed);
            copy.stayRange = positive("staying range", stayRange);
            copy.staySpeed = positive("staying speed", staySpeed);
        });
    }

    /** How far two clocks may differ and still count as one subspace. */
    public RelaySettings withSubspaceWindow(Duration window) {
        return with(copy -> copy.subspaceSeconds = seconds("subspace window", window));
    }

    /** The top rate while thrusting, and the number of ticks over which a coast slows toward its target. */
    public RelaySettings withWarpCaps(double burning, int ticks) {
        return with(copy -> {
            copy.burnCap = positive("burn cap", burning);
            copy.rampTicks = positive("ramp ticks", ticks);
        });
    }

    /** How soon and how late the next waypoint of a rendezvous may be. */
    public RelaySettings withWaypoints(Duration lead, Duration horizon) {
        positive("waypoint horizon less lead", seconds("waypoint horizon", horizon) - seconds("waypoint lead", lead));
        return with(copy -> {
            copy.waypointLead = lead;
            copy.waypointHorizon = horizon;
        });
    }

    /** How much worse an encounter must get to raise a warning, and how often its baseline is retaken. */
    public RelaySettings withDegradeBar(double range, double fraction, Duration refresh) {
        return with(copy -> {
            copy.degradeRange = positive("degrade range", range);
            copy.degradeFraction = positive("degrade fraction", fraction);
            copy.degradeRefreshSeconds = seconds("baseline refresh", refresh);
        });
    }

    /** The gate within which two craft dock. */
    public RelaySettings withContact(double range, double speed) {
        return with(copy -> {
            copy.contactRange = positive("contact range", range);
            copy.contactSpeed = positive("contact speed", speed);
        });
    }

    /** The push that an undocked craft gets along its velocity. */
    public RelaySettings withSeparationPush(double range, double speed) {
        return with(copy -> {
            copy.pushRange = positive("push range", range);
            copy.pushSpeed = positive("push speed", speed);
        });
    }

    /** The distance or the time after which an undocked pair may dock again. */
    public RelaySettings withLatch(double range, Duration limit) {
        return with(copy -> {
            copy.latchRange = positive("latch range", range);
            copy.latchSeconds = seconds("latch limit", limit);
        });
    }

    /** When a dock that has not fused is called off: in the guest's sim time, and in wall time. */
    public RelaySettings withPendingTimeout(Duration sim, Duration wall) {
        return with(copy -> {
            copy.pendingSeconds = seconds("pending timeout", sim);
            copy.pendingWallNanos = Math.round(1e9 * seconds("pending wall timeout", wall));
        });
    }

    /**
     * Declines every dock unless the claiming craft is within this range and its player is coupled to this one. Without it a
     * player can claim a craft from any distance. An agent from {@link DockAgent#open} checks only the range.
     */
    public RelaySettings withDockingRange(double range) {
        return with(copy -> copy.dockingRange = positive("docking range", range));
    }

    /** Adds the start of their owner to the handle of each player who shares one with another, as in {@code Ada (21fe31df)}. */
    public RelaySettings withDistinctHandles() {
        return with(copy -> copy.distinctHandles = true);
    }

    public Propagator propagator() {
        return tuning.propagator;
    }

    public Duration heartbeat() {
        return Duration.ofNanos(tuning.heartbeatNanos);
    }

    /** Infinite unless a cap was set. */
    public double maxReportsPerSecond() {
        return 1e9 / tuning.reportGapNanos;
    }

    public double orbitTolerance() {
        return tuning.orbitTolerance;
    }

    public double warpTolerance() {
        return tuning.warpTolerance;
    }

    public Duration tick() {
        return duration(tuning.tickSeconds);
    }

    public List<Double> warpLadder() {
        return tuning.ladder;
    }

    public double couplingRange() {
        return tuning.couplingRange;
    }

    public double couplingSpeed() {
        return tuning.couplingSpeed;
    }

    public double stayRange() {
        return tuning.stayRange;
    }

    public double staySpeed() {
        return tuning.staySpeed;
    }

    public Duration subspaceWindow() {
        return duration(tuning.subspaceSeconds);
    }

    public double burnCap() {
        return tuning.burnCap;
    }

    public int rampTicks() {
        return (int) tuning.rampTicks;
    }

    public Duration waypointLead() {
        return tuning.waypointLead;
    }

    public Duration waypointHorizon() {
        return tuning.waypointHorizon;
    }

    public double degradeRange() {
        return tuning.degradeRange;
    }

    public double degradeFraction() {
        return tuning.degradeFraction;
    }

    public Duration degradeRefresh() {
        return duration(tuning.degradeRefreshSeconds);
    }

    public double contactRange() {
        return tuning.contactRange;
    }

    public double contactSpeed() {
        return tuning.contactSpeed;
    }

    public double pushRange() {
        return tuning.pushRange;
    }

    public double pushSpeed() {
        return tuning.pushSpeed;
    }

    public double latchRange() {
        return tuning.latchRange;
    }

    public Duration latchLimit() {
        return duration(tuning.latchSeconds);
    }

    public Duration pendingTimeout() {
        return duration(tuning.pendingSeconds);
    }

    public Duration pendingWallTimeout() {
        return Duration.ofNanos(tuning.pendingWallNanos);
    }

    /** Infinite unless a range was set. */
    public double dockingRange() {
        return tuning.dockingRange;
    }

    public boolean distinctHandles() {
        return tuning.distinctHandles;
    }

    private static Duration duration(double seconds) {
        return Duration.ofSeconds((long) seconds, Math.round(seconds % 1 * 1e9));
    }

    private RelaySettings with(Consumer<Tuning> change) {
        Tuning copy = tuning.clone();
        change.accept(copy);
        return new RelaySettings(copy);
    }

    private static double seconds(String name, Duration value) {
        return positive(name, value.getSeconds() + value.getNano() / 1e9);
    }

    private static double positive(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " is " + value + "; it must be above 0 and finite");
        }
        return value;
    }
}
