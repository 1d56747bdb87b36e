package dev.waystation.it.fleet;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import java.util.List;
import java.util.Queue;

/** Two players who send each other numbered messages. One thread plays; any may look. */
record Game(RouterAddress router, String code, List<Player> players) implements AutoCloseable {
    Game(Session<String> host, Session<String> guest, Queue<String> faults) {
        this(
                host.joined().result().orElseThrow().router(),
                host.invite().orElseThrow().code(),
                List.of(new Player(host, faults), new Player(guest, faults)));
    }

    void play() {
        players.forEach(Player::play);
    }

    long sent() {
        return Math.max(players.get(0).sent, players.get(1).sent);
    }

    long received() {
        return Math.min(players.get(0).received, players.get(1).received);
    }

    long longestPauseNanos() {
        return Math.max(players.get(0).longestPause, players.get(1).longestPause);
    }

    boolean hasEnded() {
        return players.stream().allMatch(player -> player.session.closed().isDone());
    }

    boolean isWhole() {
        return players.stream()
                .allMatch(player -> !player.session.closed().isDone()
                        && player.session.members().size() == 2);
    }

    List<Reason> endings() {
        return players.stream()
                .flatMap(player -> player.session.closed().result().stream())
                .toList();
    }

    @Override
    public void close() {
        players.forEach(player -> player.session.leave());
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the playing thread writes.
    static final class Player implements SessionListener<String> {
        private final Session<String> session;
        private final Queue<String> faults;
        private volatile long sent;
        private volatile long received;
        private volatile long longestPause;
        private long lastHeard;

        Player(Session<String> session, Queue<String> faults) {
            this.session = session;
            this.faults = faults;
        }

        void play() {
            session.poll(this);
            if (session.broadcast(Long.toString(sent)).accepted()) {
                sent++;
            }
        }

        @Override
        public void onMessage(Member from, String number) {
            long now = System.nanoTime();
            if (Long.parseLong(number) != received) {
                faults.add("got " + number + " in place of " + received);
            }
            longestPause = received == 0 ? 0 : Math.max(longestPause, now - lastHeard);
            lastHeard = now;
            received = Long.parseLong(number) + 1;
        }
    }
}
