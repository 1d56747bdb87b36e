package dev.waystation.benchmarks.relay;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.benchmarks.relay.HubProcess.Meters;
import dev.waystation.router.client.Invite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One run of a crowd against a hub in another process, printed as a row of a table. {@code benchmarks/crowd} runs it. */
public final class CrowdBenchmark {
    private static final int WATCHERS = 4;

    /** Beyond these, and the burners, players are bystanders: one machine cannot parse for hundreds. */
    private static final int WHOLE_PLAYERS = 30;

    private static final int MAX_JOINING = 48;
    private static final long ACK_NANOS = MILLISECONDS.toNanos(10);
    private static final long TICK_NANOS = MILLISECONDS.toNanos(50);
    /** About 60 frames a second, and no divisor of the tick, so that frames fall at every point of it. */
    private static final long FRAME_NANOS = MILLISECONDS.toNanos(17);

    private static final long JOINING_NANOS = SECONDS.toNanos(120);
    /** A tick that no ghost shows this long after the last was due fails the run. */
    private static final long DRAIN_NANOS = SECONDS.toNanos(2);

    private static final double AIM_MILLIS = 100;

    private final int players;
    private final int burners;
    private final Crowd crowd = new Crowd(TICK_NANOS);
    private final Crowd watchers = new Crowd(FRAME_NANOS);
    private final Crowd bystanders = new Crowd(ACK_NANOS);
    private final List<Crowd> crowds = List.of(crowd, watchers, bystanders);
    private final List<WholePlayer> watching = new ArrayList<>();

    private CrowdBenchmark(int players) {
        if (players < 2 * WATCHERS) {
            throw new IllegalArgumentException(players + " players are too few; use at least " + 2 * WATCHERS);
        }
        this.players = players;
        this.burners = Math.round(players / 10f);
    }

    /** Takes the launcher, an empty folder, the players, and the seconds to warm up and to measure. */
    public static void main(String[] args) throws IOException, InterruptedException {
        CrowdBenchmark benchmark = new CrowdBenchmark(Integer.parseInt(args[2]));
        boolean met;
        try (HubProcess hub = new HubProcess(args[0], Path.of(args[1]))) {
            Invite invite = hub.awaitInvite();
            benchmark.join(invite);
            SECONDS.sleep(Long.parseLong(args[3]));
            met = benchmark.measure(hub, invite.router().port(), SECONDS.toNanos(Long.parseLong(args[4])));
        }
        System.exit(met ? 0 : 1);
    }

    private void join(Invite invite) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + JOINING_NANOS;
        SplittableRandom random = new SplittableRandom(1);
        List<Fleet> burning = new ArrayList<>();
        int others = Math.max(burners, Math.min(players, WHOLE_PLAYERS) - WATCHERS);
        for (int i = 0; i < others; i++) {
            Fleet fleet = new Fleet(random, false);
            crowd.add(new WholePlayer(invite, fleet));
            if (i * burners % others < burners) {
                burning.add(fleet);
            }
        }
        for (int i = 0; i < WATCHERS; i++) {
            watching.add(new WholePlayer(invite, new Fleet(random, true)));
        }
        watching.forEach(watchers::add);
        crowds.forEach(Crowd::start);
        // Hundreds of handshakes at once would time out, and a bystander does not try again.
        for (int i = others + WATCHERS; i < players; i++) {
            bystanders.add(new Bystander(invite, new Fleet(random, false), random.nextLong(SECONDS.toNanos(5))));
            awaitUntilOutside(MAX_JOINING, deadline);
        }
        awaitUntilOutside(0, deadline);
        burning.forEach(Fleet::ignite);
    }

    private void awaitUntilOutside(int atMost, long deadline) throws IOException, InterruptedException {
        while (outside() > atMost) {
            require(System.nanoTime() < deadline, "the hub did not let everyone in");
            MILLISECONDS.sleep(5);
        }
    }

    /** Returns whether the aim was met. */
    private boolean measure(HubProcess hub, int port, long nanos) throws IOException, InterruptedException {
        long from = System.nanoTime() + SECONDS.toNanos(1);
        List<Delays> seen = Stream.generate(() -> new Delays(TICK_NANOS, from, from + nanos))
                .limit(WATCHERS)
                .toList();
        for (int i = 0; i < WATCHERS; i++) {
            Delays delays = seen.get(i);
            watching.get(i).watch(frame -> delays.see(frame.ghosts(), System.nanoTime()));
        }
        NANOSECONDS.sleep(from - System.nanoTime());
        Meters before = hub.read(port);
        long reportsBefore = reportsWatched();
        NANOSECONDS.sleep(from + nanos - System.nanoTime());
        Meters after = hub.read(port);
        // The watchers stand for everyone, since the hub treats all alike.
        double delivered = (double) (reportsWatched() - reportsBefore) / WATCHERS * players;
        NANOSECONDS.sleep(DRAIN_NANOS);
        require(outside() == 0, "a player was dropped");
        for (Crowd each : crowds) {
            each.stop();
        }

        long[] delays = seen.stream().flatMapToLong(Delays::nanos).sorted().toArray();
        long[] shown = seen.stream().flatMapToLong(Delays::shownNanos).sorted().toArray();
        long expected = nanos / TICK_NANOS * WATCHERS * burners;
        require(delays.length == expected, "the ghosts showed " + delays.length + " of " + expected + " ticks");
        double elapsed = (double) (after.nanos() - before.nanos());
        System.out.printf(
                Locale.ROOT,
                "| %d (%d) | %.0f | %.0f | %.0f | %.1f%% | %.0f | %.0f%% | %.1f | %.1f | %.1f | %.0f%% |%n",
                players,
                burners,
                millisAt(0.5, delays),
                millisAt(0.99, delays),
                millisAt(1, delays),
                100.0 * shown.length / expected,
                millisAt(0.99, shown),
                100.0 * (after.hubCpuNanos() - before.hubCpuNanos()) / elapsed,
                (after.hubCpuNanos() - before.hubCpuNanos()) / 1e3 / delivered,
                1e6 * (after.bytesDown() - before.bytesDown()) / elapsed / players,
                1e6 * (after.bytesUp() - before.bytesUp()) / elapsed / players,
                100.0 * (after.ownCpuNanos() - before.ownCpuNanos()) / elapsed);
        return millisAt(0.99, delays) < AIM_MILLIS;
    }

    private long reportsWatched() {
        return watching.stream().mapToLong(WholePlayer::reports).sum();
    }

    private long outside() {
        return crowds.stream().mapToLong(Crowd::outside).sum();
    }

    private static double millisAt(double quantile, long[] sortedNanos) {
        return sortedNanos[(int) Math.ceil(quantile * sortedNanos.length) - 1] / 1e6;
    }

    private static void require(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException(otherwise);
        }
    }
}
