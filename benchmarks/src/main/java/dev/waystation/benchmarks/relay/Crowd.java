package dev.waystation.benchmarks.relay;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Players who tick at one rate on one thread, evenly spread over the tick. Each has its own socket. */
final class Crowd {
    static final String GAME = "crowd/1";

    interface Player {
        /** Runs a tick that stands for this long and was due then. Returns whether the hub has let the player in. */
        boolean tick(long nanos, long dueNanos);
    }

    private final List<Player> players = new CopyOnWriteArrayList<>();
    private final long tickNanos;
    private final Thread thread = new Thread(this::run, "crowd");
    private volatile int inside;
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

    /** How many the hub has yet to let in, or has dropped. */
    int outside() {
        if (!thread.isAlive()) {
            throw new IllegalStateException("a player has failed");
        }
        return players.size() - inside;
    }

    void stop() throws InterruptedException {
        stopping = true;
        thread.join();
    }

    private void run() {
        long start = System.nanoTime();
        long last = -1;
        while (!stopping) {
            long tick = Math.max(last + 1, (System.nanoTime() - start) / tickNanos);
            int ready = 0;
            parkUntil(start + tick * tickNanos);
            for (int i = 0; i < players.size(); i++) {
                long due = start + tick * tickNanos + i * tickNanos / players.size();
                parkUntil(due);
                ready += players.get(i).tick((tick - last) * tickNanos, due) ? 1 : 0;
            }
            inside = ready;
            last = tick;
        }
    }

    private static void parkUntil(long due) {
        while (System.nanoTime() < due) {
            LockSupport.parkNanos(Math.max(due - System.nanoTime(), TimeUnit.MILLISECONDS.toNanos(1)));
        }
    }
}
