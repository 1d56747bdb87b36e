package dev.waystation.benchmarks.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/**
 * How old the newest position is that a player has. One process sends 60 a second on each of three paths at once, and looks
 * every millisecond at what has come back through the {@link Server}.
 */
public final class AgeBenchmark {
    private static final long FRAME_NANOS = SECONDS.toNanos(1) / 60;
    private static final long WARM_UP_NANOS = SECONDS.toNanos(4);
    private static final int POSITION_BYTES = 32;

    private AgeBenchmark() {}

    /** The ages on one path. */
    private static final class Ages implements SessionListener<byte[]> {
        private final List<Long> samples = new ArrayList<>();
        private long newest = System.nanoTime();

        @Override
        public void onMessage(Member from, byte[] position) {
            take(ByteBuffer.wrap(position).getLong());
        }

        void take(long stamp) {
            newest = stamp - newest > 0 ? stamp : newest;
        }

        void sample(long now) {
            samples.add(now - newest);
        }

        double millisAt(double share) {
            Collections.sort(samples);
            return samples.get((int) (share * samples.size())) / 1e6;
        }
    }

    /** Takes the server's host, the seconds to measure, and a label for the line that it prints. */
    public static void main(String[] args) throws Exception {
        Multiplayer<byte[]> game =
                Multiplayer.game("age/1").timeout(Duration.ofSeconds(30)).build();
        RouterAddress router = RouterAddress.parse(args[0]);
        InetSocketAddress bare = new InetSocketAddress(args[0], Server.BARE_PORT);
        List<Ages> paths = List.of(new Ages(), new Ages(), new Ages());
        try (Session<byte[]> laneOut = game.host(router, SessionOptions.named("lane"));
                Session<byte[]> laneIn = game.join(laneOut.joined().await());
                Session<byte[]> reliableOut = game.host(router, SessionOptions.named("reliable"));
                Session<byte[]> reliableIn = game.join(reliableOut.joined().await());
                DatagramChannel bareOut = DatagramChannel.open().connect(bare);
                DatagramChannel bareIn = DatagramChannel.open().connect(bare)) {
            bareIn.configureBlocking(false);
            ByteBuffer arrived = ByteBuffer.allocate(POSITION_BYTES);
            long start = System.nanoTime() + WARM_UP_NANOS;
            long nextFrame = System.nanoTime();
            for (long now; (now = System.nanoTime()) - start < SECONDS.toNanos(Long.parseLong(args[1])); ) {
                if (now - nextFrame >= 0) {
                    nextFrame += FRAME_NANOS;
                    byte[] position =
                            ByteBuffer.allocate(POSITION_BYTES).putLong(now).array();
                    bareOut.write(ByteBuffer.wrap(position));
                    laneOut.broadcastLatest(0, position);
                    reliableOut.broadcast(position);
                    if (now - start < 0) {
                        bareIn.write(ByteBuffer.allocate(1));
                    }
                }
                while (bareIn.read(arrived.clear()) > 0) {
                    paths.get(0).take(arrived.getLong(0));
                }
                laneIn.poll(paths.get(1));
                reliableIn.poll(paths.get(2));
                for (Ages path : now - start < 0 ? List.<Ages>of() : paths) {
                    path.sample(now);
                }
                LockSupport.parkNanos(MILLISECONDS.toNanos(1));
            }
        }
        double[] p99 = paths.stream().mapToDouble(path -> path.millisAt(0.99)).toArray();
        System.out.printf(
                Locale.ROOT,
                "%s: p99 age in ms: bare UDP %.0f, lane %.0f (ratio %.2f), reliable %.0f%n",
                args[2],
                p99[0],
                p99[1],
                p99[1] / p99[0],
                p99[2]);
    }
}
