package dev.waystation.router.service.internal.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.core.internal.RouterCore;
import io.netty.channel.EventLoop;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongConsumer;

/** Calls the core when it needs it: one flush after all the reads of a loop pass, and ticks only while something waits. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks catch their own failures.
public final class CoreDriver {
    private final RouterCore core;
    private final RateLimitedLog log;
    private final EventLoop loop;
    private final Runnable flush = this::flush;
    private final Runnable tick = this::tick;
    private final Runnable heartbeat = this::heartbeat;
    private boolean flushPending;
    private boolean heartbeatPending;
    private boolean tickPending;
    private Runnable whenIdle = () -> {};

    public CoreDriver(RouterCore core, EventLoop loop, RateLimitedLog log) {
        this.core = core;
        this.loop = loop;
        this.log = log;
    }

    /** The core has no lock, so only the event loop may call it. */
    public RouterCore core() {
        assert loop.inEventLoop();
        return core;
    }

    public RateLimitedLog log() {
        return log;
    }

    /** Must accompany every call of the core, before or after it. */
    public void flushSoon() {
        assert loop.inEventLoop();
        if (!flushPending) {
            flushPending = true;
            loop.execute(flush);
        }
    }

    /** From any thread: gives the task the time, on the loop. Once the loop has ended, nothing waits for it. */
    public void runSoon(LongConsumer task) {
        try {
            loop.execute(() -> {
                flushSoon();
                try {
                    task.accept(System.nanoTime());
                } catch (RuntimeException | OutOfMemoryError e) {
                    log.logBug("running a task on the loop", e);
                }
            });
        } catch (RejectedExecutionException stopped) {
            // The player who asked has been sent off.
        }
    }

    /** Sees every client out, and then runs the action. */
    public void stop(Runnable whenIdle) {
        this.whenIdle = whenIdle;
        core().stop(System.nanoTime());
        flushSoon();
    }

    private void flush() {
        boolean more = true;
        try {
            more = core.flush(System.nanoTime());
        } catch (RuntimeException | OutOfMemoryError e) {
            log.logBug("writing", e);
        }
        flushPending = more;
        if (more) {
            // A task that is executed would run before the sockets are served again; a scheduled one runs after.
            loop.schedule(flush, 0, NANOSECONDS);
        }
        if (!tickPending && core.needsTicks()) {
            tickPending = true;
            loop.schedule(tick, RouterCore.TICK_NANOS, NANOSECONDS);
        }
        long untilHeartbeat = heartbeatPending ? -1 : core.nanosUntilBeat(System.nanoTime());
        if (untilHeartbeat >= 0) {
            heartbeatPending = true;
            loop.schedule(heartbeat, untilHeartbeat, NANOSECONDS);
        }
        if (core.isIdle()) {
            whenIdle.run();
        }
    }

    private void heartbeat() {
        heartbeatPending = false;
        flushSoon();
        try {
            core.beat(System.nanoTime());
        } catch (RuntimeException | OutOfMemoryError e) {
            log.logBug("checking heartbeats", e);
        }
    }

    private void tick() {
        tickPending = false;
        flushSoon();
        try {
            core.tick(System.nanoTime());
        } catch (RuntimeException | OutOfMemoryError e) {
            log.logBug("checking timeouts", e);
        }
    }
}
