package dev.waystation.it.survival;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * A player who numbers its broadcasts and its direct messages, and fails unless it gets each of the others' once and in order.
 * Each broadcast also has a digest of all that its sender had heard, so the players check that they see one order. One thread
 * plays.
 */
public final class Tally implements SessionListener<String>, AutoCloseable {
    /** The grace outlasts a restart on a busy machine. */
    public static final SessionOptions GAME =
            SessionOptions.named("Den").survivesRouter().grace(Patience.DEADLINE);

    /** Where a stream of numbers comes from, or goes to. */
    private record Stream(String kind, int member) {}

    public final Session<String> session;

    private final int players;
    private final Map<Stream, Long> sent = new HashMap<>();
    private final Map<Stream, Long> received = new HashMap<>();

    /** The digest of the first so many broadcasts. */
    private final List<Long> order = new ArrayList<>(List.of(0L));

    private boolean started;
    private long heardAt;
    private long longestPause;

    /** It starts to send when the session has this many players. */
    public Tally(Session<String> session, int players) throws Exception {
        this.session = session;
        this.players = players;
        session.joined().await();
    }

    public static Multiplayer.Builder<String> named(String name) {
        return Multiplayer.game("tally/1").player(name).messages(Codec.text()).timeout(Patience.DEADLINE);
    }

    /** Has them all play, with this time between two turns, until the condition holds. */
    public static void play(List<Tally> all, Duration turn, String what, BooleanSupplier done) {
        Patience.await(what).pollInterval(turn).until(() -> {
            all.forEach(Tally::takeTurn);
            return done.getAsBoolean();
        });
    }

    /** Plays until all that has been sent so far has arrived, and a message more. */
    public static void awaitDelivery(List<Tally> all, Duration turn, List<List<Tally>> games) {
        List<BooleanSupplier> due = new ArrayList<>();
        games.forEach(game -> game.forEach(sender -> game.forEach(reader -> due.add(reader.passes(sender)))));
        play(all, turn, "every message to arrive", () -> due.stream().allMatch(BooleanSupplier::getAsBoolean));
    }

    public void takeTurn() {
        session.poll(this);
        started |= session.members().size() == players;
        if (!started) {
            return;
        }
        int self = session.self().id();
        String heard = (order.size() - 1) + " " + order.get(order.size() - 1);
        assertThat(session.broadcastIncludingSelf(next(new Stream("all", self)) + " " + heard)
                        .accepted())
                .isTrue();
        for (Member member : session.members()) {
            // It is refused only for a member whose departure has yet to be polled.
            boolean accepted = session.send(member.id(), next(new Stream("one", member.id())))
                    .accepted();
            assertThat(accepted || member.id() != self).isTrue();
        }
    }

    /** Becomes true when this many more messages of each kind have come from everyone who is a member then. */
    public BooleanSupplier hears(int more) {
        Map<Stream, Long> before = Map.copyOf(received);
        return () -> session.members().stream()
                .flatMap(member -> List.of(new Stream("all", member.id()), new Stream("one", member.id())).stream())
                .allMatch(stream -> received.getOrDefault(stream, 0L) >= before.getOrDefault(stream, 0L) + more);
    }

    /** The longest time between two messages since the last call, in milliseconds. */
    public long takeLongestPause() {
        long millis = NANOSECONDS.toMillis(longestPause);
        longestPause = 0;
        return millis;
    }

    public long messages() {
        return received.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void onMessage(Member from, String message) {
        String[] words = message.split(" ", -1);
        assertThat(Long.parseLong(words[1]))
                .as("the next number to %s from %s", words[0], from)
                .isEqualTo(received.merge(new Stream(words[0], from.id()), 1L, Long::sum));
        if (words[0].equals("all")) {
            assertThat(order.get(Integer.parseInt(words[2])))
                    .as("the order that %s saw", from)
                    .isEqualTo(Long.parseLong(words[3]));
            order.add(order.get(order.size() - 1) * 1_000_003 + from.id());
        }
        long now = System.nanoTime();
        longestPause = heardAt == 0 ? 0 : Math.max(longestPause, now - heardAt);
        heardAt = now;
    }

    @Override
    public void onClosed(Reason reason) {
        throw new AssertionError("the game has ended: " + reason);
    }

    @Override
    public void close() {
        session.leave();
    }

    private BooleanSupplier passes(Tally sender) {
        int from = sender.session.self().id();
        long toAll = sender.sent.getOrDefault(new Stream("all", from), 0L);
        long toMe = sender.sent.getOrDefault(new Stream("one", session.self().id()), 0L);
        return () -> received.getOrDefault(new Stream("all", from), 0L) > toAll
                && received.getOrDefault(new Stream("one", from), 0L) > toMe;
    }

    private String next(Stream stream) {
        return stream.kind() + " " + sent.merge(stream, 1L, Long::sum);
    }
}
