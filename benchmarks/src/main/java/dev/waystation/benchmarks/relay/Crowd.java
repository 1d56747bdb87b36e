package dev.waystation.benchmarks.relay;

import dev.waystation.relay.Frame;
import dev.waystation.relay.Relay;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/** Players who tick at one rate on one thread, evenly spread over the tick. Each is a whole {@link Relay} with its own socket. */
final class Crowd {
    static final String GAME = "crowd/1";

    private record Player(Fleet fleet, Relay relay) {}

    private final List<Player> players = new ArrayList<>();
    private final long tickNanos;
    private final Thread thread = new Thread(this::run, "crowd");
    private volatile BiConsumer<Integer, Frame> onFrame = (player, frame) -> {};
    private volatile int waiting = Integer.MAX_VALUE;
    private volatile boolean stopping;

    Crowd(long tickNanos) {
        this.tickNanos = tickNanos;
    }

    void add(Invite invite, SplittableRandom random, boolean watching, boolean burning) {
        Fleet fleet = new Fleet(random, watching, burning);
        NetworkLink link = NetworkLink.open(Multiplayer.game(GAME).build(), invite, Identity.generate());
        players.add(new Player(fleet, Relay.join(fleet, link, "Pilot " + players.size())));
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether the hub has let everyone in, and has dropped nobody. */
    boolean isAllThere() {
        return waiting == 0 && thread.isAlive();
    }

    /** Hands each frame, with the number of its player, to this on the crowd's thread. */
    void watch(BiConsumer<Integer, Frame> listener) {
        onFrame = listener;
    }

    void stop() throws InterruptedException, IOException {
        stopping = true;
        thread.join();
        for (Player player : players) {
            player.relay.close();
        }
    }

    private void run() {
        long start = System.nanoTime();
        for (long tick = 0, last = -1;
                !stopping;
                last = tick, tick = Math.max(tick + 1, (System.nanoTime() - start) / tickNanos)) {
            int notReady = 0;
            for (int i = 0; i < players.size(); i++) {
                long due = start + tick * tickNanos + i * tickNanos / players.size();
                while (System.nanoTime() < due) {
                    LockSupport.parkNanos(Math.max(due - System.nanoTime(), TimeUnit.MILLISECONDS.toNanos(1)));
                }
                Player player = players.get(i);
                player.fleet.step((tick - last) * tickNanos, due);
                Frame frame = player.relay.tick(System.nanoTime());
                onFrame.accept(i, frame);
                notReady += frame.ready() ? 0 : 1;
            }
            waiting = notReady;
        }
    }
}
