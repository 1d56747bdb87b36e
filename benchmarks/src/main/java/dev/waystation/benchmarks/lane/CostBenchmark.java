package dev.waystation.benchmarks.lane;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** Deliveries for each CPU second of a {@link Server}, when every player of some games broadcasts a position in each frame. */
public final class CostBenchmark implements SessionListener<byte[]> {
    private static final int SESSIONS = 8;
    private static final int PLAYERS = 8;
    private static final int FRAMES_PER_SECOND = 30;
    private static final int POSITION_BYTES = 64;
    private static final int ROUNDS = 3;

    private final List<Session<byte[]>> players = new ArrayList<>();
    private final ProcessHandle server;
    private long deliveries;

    private CostBenchmark(ProcessHandle server) {
        this.server = server;
    }

    /** Takes the id of the server's process, which is on this machine, and the seconds for each run. */
    public static void main(String[] args) throws Exception {
        ProcessHandle server = ProcessHandle.of(Long.parseLong(args[0])).orElseThrow();
        int seconds = Integer.parseInt(args[1]);
        for (int round = 0; round <= ROUNDS; round++) {
            double lane = new CostBenchmark(server).measure(true, seconds);
            double reliable = new CostBenchmark(server).measure(false, seconds);
            System.out.printf(
                    Locale.ROOT,
                    "%s: deliveries per CPU second: lane %.0f, reliable %.0f (ratio %.2f)%n",
                    round == 0 ? "warm-up" : "round " + round,
                    lane,
                    reliable,
                    lane / reliable);
        }
    }

    @Override
    public void onMessage(Member from, byte[] position) {
        deliveries++;
    }

    private double measure(boolean onLane, int seconds) throws Exception {
        Multiplayer<byte[]> game = Multiplayer.game("cost/1").build();
        for (int i = 0; i < SESSIONS; i++) {
            Session<byte[]> host = game.host(
                    RouterAddress.parse("127.0.0.1"),
                    SessionOptions.named("Arena").seats(PLAYERS));
            players.add(host);
            for (int guest = 1; guest < PLAYERS; guest++) {
                players.add(game.join(host.joined().await()));
            }
        }
        play(onLane, 1);
        deliveries = 0;
        Duration before = server.info().totalCpuDuration().orElseThrow();
        play(onLane, seconds);
        Duration used = server.info().totalCpuDuration().orElseThrow().minus(before);
        players.forEach(Session::close);
        return deliveries * 1e9 / used.toNanos();
    }

    /** The players' frames are spread evenly, as those of separate machines are. */
    private void play(boolean onLane, int seconds) {
        byte[] position = new byte[POSITION_BYTES];
        long turnsPerSecond = (long) FRAMES_PER_SECOND * players.size();
        long start = System.nanoTime();
        for (int turn = 0; turn < seconds * turnsPerSecond; turn++) {
            LockSupport.parkNanos(start + SECONDS.toNanos(turn) / turnsPerSecond - System.nanoTime());
            Session<byte[]> player = players.get(turn % players.size());
            player.poll(this);
            if (onLane) {
                player.broadcastLatest(0, position);
            } else {
                player.broadcast(position);
            }
        }
    }
}
