package dev.waystation.benchmarks.relay;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Players who tick at one rate on one thread, evenly spread over the tick. Each has its own socket. */
final class Crowd {
    static final String GAME = "crowd/1";

    interface Player {
        /** Runs a tick that stands for this long and was due then. Returns whether the hub has let the player in. */
        boolean tick(long nanos, long dueNanos);
    }

    private final List<Player> players = new ArrayList<>();
    private final long tickNanos;
    private final Thread thread = new Thread(this::run, "crowd");
    private volatile int waiting = Integer.MAX_VALUE;
    private volatile boolean stopping;

    Crowd(long tickNanos) {
        this.tickNanos = tickNanos;
    }

    void add(Player player) {
        players.add(player);
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether the hub has let everyone in, and has dropped nobody. */
    boolean isAllThere() {
        return players.isEmpty() || (waiting == 0 && thread.isAlive());
    }

    void stop() throws InterruptedException {
        stopping = true;
        thread.join();
    }

    private void run() {
        long start = System.nanoTime();
        long last = -1;
        while (!stopping && !players.isEmpty()) {
            long tick = Math.max(last + 1, (System.nanoTime() - start) / tickNanos);
            int notReady = 0;
            for (int i = 0; i < players.size(); i++) {
                long due = start + tick * tickNanos + i * tickNanos / players.size();
                while (System.nanoTime() < due) {
                    LockSupport.parkNanos(Math.max(due - System.nanoTime(), TimeUnit.MILLISECONDS.toNanos(1)));
                }
                notReady += players.get(i).tick((tick - last) * tickNanos, due) ? 0 : 1;
            }
            waiting = notReady;
            last = tick;
        }
    }
}
