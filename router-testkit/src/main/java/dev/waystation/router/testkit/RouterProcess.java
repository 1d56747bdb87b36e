package dev.waystation.router.testkit;

import dev.waystation.router.core.internal.RouterCore;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The event loop of one run of a router: a flush after the reads of each moment, and ticks while something waits. */
final class RouterProcess {
    /** What a pass of the loop costs when the core has more to do, so that a busy router lets time go on. */
    private static final long BUSY_PASS_NANOS = 1000;

    final RouterCore core;
    private final VirtualNetwork world;
    private final VirtualClock clock;
    private final long keepAliveNanos;
    private final VirtualClock.Alarm flush;
    private final VirtualClock.Alarm tick;
    private final VirtualClock.Alarm beat;
    private final Set<RouterSocket> sockets = new LinkedHashSet<>();
    private final List<Runnable> onExit = new ArrayList<>();
    private boolean listening = true;
    private boolean exited;

    RouterProcess(VirtualNetwork world, RouterCore core, long keepAliveNanos) {
        this.world = world;
        this.clock = world.clock;
        this.core = core;
        this.keepAliveNanos = keepAliveNanos;
        this.flush = clock.alarm(this::flush);
        this.tick = clock.alarm(this::tick);
        this.beat = clock.alarm(this::beat);
    }

    boolean isListening() {
        return listening;
    }

    boolean hasExited() {
        return exited;
    }

    void accept(VirtualSocket socket, InetSocketAddress caller) {
        sockets.add(new RouterSocket(world, this, socket, caller, keepAliveNanos));
        flushSoon();
    }

    void forget(RouterSocket socket) {
        sockets.remove(socket);
    }

    void flushSoon() {
        flush.ringSoon();
    }

    void stop() {
        if (listening) {
            listening = false;
            core.stop(clock.now());
            flushSoon();
        }
    }

    List<byte[]> stopAndSave() {
        List<byte[]> records = new ArrayList<>();
        listening = false;
        core.stopAndSave(records::add, clock.now());
        flushSoon();
        return records;
    }

    /** The operating system closes the sockets of a process that dies. */
    void kill() {
        listening = false;
        List.copyOf(sockets).forEach(RouterSocket::close);
        exit();
    }

    void onExit(Runnable action) {
        onExit.add(action);
        if (exited) {
            exit();
        }
    }

    private void flush() {
        if (core.flush(clock.now())) {
            flush.ringBy(clock.now() + BUSY_PASS_NANOS);
        }
        if (core.needsTicks()) {
            tick.ringBy(clock.now() + RouterCore.TICK_NANOS, false);
        } else {
            tick.cancel();
        }
        long untilBeat = core.nanosUntilBeat(clock.now());
        if (untilBeat >= 0) {
            beat.ringBy(clock.now() + untilBeat, true);
        }
        if (!listening && core.isIdle()) {
            exit();
        }
    }

    private void tick() {
        core.tick(clock.now());
        flushSoon();
    }

    private void beat() {
        core.beat(clock.now());
        flushSoon();
    }

    private void exit() {
        exited = true;
        flush.cancel();
        tick.cancel();
        beat.cancel();
        onExit.forEach(action -> clock.after(0, action));
        onExit.clear();
    }
}
