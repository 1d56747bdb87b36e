package dev.waystation.router.service;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.core.internal.RouterCore;
import io.netty.channel.EventLoop;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.LongConsumer;

/** Calls the core when it needs it: one flush after all the reads of a loop pass, and ticks only while something waits. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks catch their own failures.
final class Pump {
    final RouterCore core;
    final FoldingLog log;
    private final EventLoop loop;
    private final Runnable flush = this::flush;
    private final Runnable tick = this::tick;
    private final Runnable beat = this::beat;
    private boolean flushPending;
    private boolean beatPending;
    private boolean tickPending;
    private Runnable whenIdle = () -> {};

    Pump(RouterCore core, EventLoop loop, FoldingLog log) {
        this.core = core;
        this.loop = loop;
        this.log = log;
    }

    void flushSoon() {
        if (!flushPending) {
            flushPending = true;
            loop.execute(flush);
        }
    }

    /** From any thread: gives the task the time, on the loop. Once the loop has ended, nothing waits for it. */
    void runSoon(LongConsumer task) {
        try {
            loop.execute(() -> {
                flushSoon();
                try {
                    task.accept(System.nanoTime());
                } catch (RuntimeException | OutOfMemoryError e) {
                    log.logBug("acting on the directory's answer", e);
                }
            });
        } catch (RejectedExecutionException stopped) {
            // The player who asked has been sent off.
        }
    }

    /** Sees every client out, and then runs the action. */
    void stop(Runnable whenIdle) {
        this.whenIdle = whenIdle;
        core.stop(System.nanoTime());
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
        long untilBeat = beatPending ? -1 : core.nanosUntilBeat(System.nanoTime());
        if (untilBeat >= 0) {
            beatPending = true;
            loop.schedule(beat, untilBeat, NANOSECONDS);
        }
        if (core.isIdle()) {
            whenIdle.run();
        }
    }

    private void beat() {
        beatPending = false;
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
