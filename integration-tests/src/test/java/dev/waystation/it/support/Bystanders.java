package dev.waystation.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Two players on the real client who have nothing to do with a test's trouble. Each sends the other a numbered message a
 * hundred times a second, and a gap, a repeat or a departure fails the test. Their session is full, so it is not listed.
 */
public final class Bystanders implements AutoCloseable {
    private static final int FRAMES_PER_SECOND = 100;

    private final List<Player> players;
    private final CompletableFuture<Void> game;
    private volatile boolean over;

    public Bystanders(int port) throws RouterException, InterruptedException {
        Multiplayer<String> net = Multiplayer.game("bystanders")
                .messages(Codec.text())
                .timeout(Patience.DEADLINE)
                .build();
        Session<String> host = net.host(
                RouterAddress.of("127.0.0.1", port),
                SessionOptions.named("Bystanders").seats(2));
        SessionListing listing = host.joined().await();
        Session<String> guest = net.join(listing);
        guest.joined().await();
        players = List.of(new Player(host), new Player(guest));
        game = CompletableFuture.runAsync(this::play, task -> {
            Thread thread = new Thread(task, "bystanders");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Waits until each has a message that the other sent after this call. */
    public void assertStillPlaying() {
        long sent = players.get(0).sent + 1;
        Patience.await("the bystanders' next messages")
                .until(() -> game.isDone() || players.stream().allMatch(player -> player.received > sent));
        assertThat(game).as("the bystanders' game").isNotDone();
    }

    /** How many messages have arrived, and how late the latest was. */
    @Override
    public String toString() {
        long received = players.stream().mapToLong(player -> player.received).sum();
        long worst =
                players.stream().mapToLong(player -> player.worstNanos).max().orElseThrow();
        return "bystanders: %d messages, the slowest in %d ms".formatted(received, worst / 1_000_000);
    }

    /** Ends the game, and fails unless everything that was sent has arrived. */
    @Override
    public void close() {
        over = true;
        try {
            game.join();
            Patience.await("the bystanders' last messages").until(() -> {
                players.forEach(Player::poll);
                return players.stream().allMatch(player -> player.received == player.sent);
            });
        } finally {
            players.forEach(player -> player.session.close());
        }
    }

    private void play() {
        Pace pace = Pace.perSecond(FRAMES_PER_SECOND);
        while (!over) {
            players.forEach(Player::send);
            pace.spend(1);
            players.forEach(Player::poll);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time writes.
    private static final class Player implements SessionListener<String> {
        final Session<String> session;
        volatile long sent;
        volatile long received;
        volatile long worstNanos;

        Player(Session<String> session) {
            this.session = session;
        }

        void send() {
            assertThat(session.broadcast(sent + " " + System.nanoTime()).accepted())
                    .as("a bystander could send")
                    .isTrue();
            sent++;
        }

        void poll() {
            session.poll(this);
        }

        @Override
        public void onMessage(Member from, String message) {
            String[] numberAndTime = message.split(" ", 2);
            assertThat(Long.parseLong(numberAndTime[0]))
                    .as("a bystander's next message")
                    .isEqualTo(received);
            worstNanos = Math.max(worstNanos, System.nanoTime() - Long.parseLong(numberAndTime[1]));
            received++;
        }

        @Override
        public void onMemberLeft(Member member, LeaveReason reason) {
            throw new AssertionError("a bystander was dropped");
        }

        @Override
        public void onClosed(Reason reason) {
            throw new AssertionError("a bystander was closed: " + reason);
        }
    }
}
