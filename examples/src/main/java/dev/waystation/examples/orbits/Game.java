package dev.waystation.examples.orbits;

import dev.waystation.examples.orbits.flight.Flight;
import dev.waystation.examples.orbits.flight.Scene;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The game loop: it ticks the player and their company at a steady rate, on the thread that runs it. */
final class Game implements Closeable {
    /** After a longer stall, such as a laptop's sleep, the lost time is given up. */
    private static final long MAX_ARREARS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Where the first player's scenes go. */
    interface Display {
        void show(Scene scene, Optional<String> linkTrouble);
    }

    private final List<Player> players = new ArrayList<>();
    private volatile boolean quitting;

    void add(Player player) {
        players.add(player);
    }

    /** Safe on any thread. */
    void quit() {
        quitting = true;
    }

    /** Returns the last scene. */
    Scene run(Display display) throws InterruptedException {
        Player first = players.get(0);
        long due = System.nanoTime();
        while (true) {
            long now = System.nanoTime();
            Scene scene = first.tick(now);
            display.show(scene, first.problem());
            players.subList(1, players.size()).forEach(companion -> companion.tick(now));
            if (quitting) {
                return scene;
            }
            due = Math.max(due + Flight.TICK.toNanos(), now - MAX_ARREARS_NANOS);
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
        }
    }

    /** Saves every player, even if one of them cannot be saved. */
    @Override
    public void close() throws IOException {
        if (!players.isEmpty()) {
            try {
                players.remove(0).close();
            } finally {
                close();
            }
        }
    }
}
