package dev.waystation.router.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * A LAN in memory, on which the real client talks to the real router. It has no sockets and no threads, and its time is
 * virtual: nothing happens until the test runs it, and then an idle minute takes no time at all. The same seed and the
 * same calls give exactly the same run.
 *
 * <pre>{@code
 * TestNetwork lan = TestNetwork.seeded(1);
 * TestRouter router = lan.machine("server").startRouter();
 * Machine laptop = lan.machine("ada").lag(Duration.ofMillis(40));
 * Session<byte[]> session = Multiplayer.game("chess/3").network(laptop.network()).build()
 *         .host(router.address(), SessionOptions.named("Den"));
 * session.joined().await();
 * }</pre>
 *
 * <p>The client's blocking calls, such as {@code await} and {@code close}, run the network too. A wait without a timeout
 * throws an {@link AssertionError} that names the seed if nothing is left to happen, or after ten virtual minutes. An
 * exception from a task reaches whichever call is running the network. Use a network, and all on it, from one thread.
 */
public final class TestNetwork {
    /** Something that {@link #after} or {@link #every} will run. */
    public interface Task {
        /** It will not run again. */
        void cancel();
    }

    private final VirtualNetwork world;
    private final VirtualClock clock;

    private TestNetwork(long seed) {
        this.world = new VirtualNetwork(seed);
        this.clock = world.clock;
    }

    /** An empty network. The seed decides jitter, splits and session ids. */
    public static TestNetwork seeded(long seed) {
        return new TestNetwork(seed);
    }

    public long seed() {
        return world.seed;
    }

    /** The machine of this name, whatever its letter case. The first call for a name adds it to the network. */
    public Machine machine(String name) {
        return world.machine(name);
    }

    /** The virtual time since the network was made. */
    public Duration elapsed() {
        return Duration.ofNanos(clock.now());
    }

    /** Lets this much time pass. */
    public void run(Duration duration) {
        long nanos = VirtualClock.nanos("time to run", duration);
        if (nanos >= VirtualClock.NEVER - clock.now()) {
            throw new IllegalArgumentException("cannot run for " + duration + "; virtual time ends after 36 years");
        }
        clock.runAtMost(nanos, () -> false);
    }

    /**
     * Runs until the condition holds. It is tested after everything that happens, and it may poll.
     *
     * @throws AssertionError if nothing is left to happen, or after ten virtual minutes
     */
    public void runUntil(BooleanSupplier condition) {
        world.runUntil(condition, "the test is waiting for a condition");
    }

    /**
     * Runs until nothing is on its way and no seat waits for its player. Heartbeats and the tasks of {@link #every} run
     * meanwhile, but are not waited for.
     *
     * @throws AssertionError after ten virtual minutes
     */
    public void settle() {
        world.runUntil(clock::isQuiet, "the test is waiting for the network to settle");
    }

    /** Runs an action once, after this much virtual time. */
    @CanIgnoreReturnValue
    public Task after(Duration delay, Runnable action) {
        VirtualClock.Alarm alarm = clock.alarm(action);
        alarm.ringBy(clock.now() + VirtualClock.nanos("delay", delay));
        return alarm::cancel;
    }

    /**
     * Runs an action, such as one frame of a game, after each period. It goes on while the test is blocked in a wait. If
     * the action itself blocks, the next period starts when it returns.
     */
    @CanIgnoreReturnValue
    public Task every(Duration period, Runnable action) {
        if (period.isZero()) {
            throw new IllegalArgumentException("the period is zero, so time would never pass; use a frame's length");
        }
        return new Loop(VirtualClock.nanos("period", period), action);
    }

    /** The seed and the virtual time, for the message of a failure. */
    @Override
    public String toString() {
        return world.toString();
    }

    private final class Loop implements Task {
        private final long periodNanos;
        private final Runnable action;
        private final VirtualClock.Alarm alarm = clock.loopAlarm(this::runOnce);
        private boolean cancelled;

        Loop(long periodNanos, Runnable action) {
            this.periodNanos = periodNanos;
            this.action = action;
            alarm.ringBy(clock.now() + periodNanos);
        }

        @Override
        public void cancel() {
            cancelled = true;
            alarm.cancel();
        }

        private void runOnce() {
            action.run();
            if (!cancelled) {
                alarm.ringBy(clock.now() + periodNanos);
            }
        }
    }
}
