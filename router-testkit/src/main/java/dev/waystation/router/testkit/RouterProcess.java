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
    private final World world;
    private final Timeline timeline;
    private final long keepAliveNanos;
    private final Timeline.Alarm flush;
    private final Timeline.Alarm tick;
    private final Timeline.Alarm beat;
    private final Set<RouterSocket> sockets = new LinkedHashSet<>();
    private final List<Runnable> onExit = new ArrayList<>();
    private boolean listening = true;
    private boolean exited;

    RouterProcess(World world, RouterCore core, long keepAliveNanos) {
        this.world = world;
        this.timeline = world.timeline;
        this.core = core;
        this.keepAliveNanos = keepAliveNanos;
        this.flush = timeline.alarm(this::flush);
        this.tick = timeline.alarm(this::tick);
        this.beat = timeline.alarm(this::beat);
    }

    boolean isListening() {
        return listening;
    }

    boolean hasExited() {
        return exited;
    }

    void accept(Socket socket, InetSocketAddress caller) {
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
            core.stop(timeline.now());
            flushSoon();
        }
    }

    List<byte[]> stopAndSave() {
        List<byte[]> records = new ArrayList<>();
        listening = false;
        core.stopAndSave(records::add, timeline.now());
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
        if (core.flush(timeline.now())) {
            flush.ringBy(timeline.now() + BUSY_PASS_NANOS);
        }
        if (core.needsTicks()) {
            tick.ringBy(timeline.now() + RouterCore.TICK_NANOS, false);
        } else {
            tick.cancel();
        }
        long untilBeat = core.nanosUntilBeat(timeline.now());
        if (untilBeat >= 0) {
            beat.ringBy(timeline.now() + untilBeat, true);
        }
        if (!listening && core.isIdle()) {
            exit();
        }
    }

    private void tick() {
        core.tick(timeline.now());
        flushSoon();
    }

    private void beat() {
        core.beat(timeline.now());
        flushSoon();
    }

    private void exit() {
        exited = true;
        flush.cancel();
        tick.cancel();
        beat.cancel();
        onExit.forEach(action -> timeline.after(0, action));
        onExit.clear();
    }
}
