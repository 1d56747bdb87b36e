package dev.waystation.benchmarks.restart;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Seats 3,000 TLS players, restarts their router, and has them all come back at once, each with a full handshake. Then it
 * cuts their sockets, and they come back again. It prints JSON. The arguments are the command that serves, such as {@code bin/waystation serve}, and this adds its options.
 */
public final class RestartBenchmark {
    private static final int PLAYERS = 3000;
    private static final int ROOMS_AT_ONCE = 25;
    private static final int START_LIMIT_SECONDS = 60;

    private RestartBenchmark() {}

    public static void main(String[] args) throws Exception {
        InetSocketAddress address;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) probe.getLocalSocketAddress();
        }
        Path folder = Files.createTempDirectory("waystation-restart");
        List<String> command = new ArrayList<>(List.of(args));
        command.addAll(List.of("--host", address.getAddress().getHostAddress(), "--port", "" + address.getPort()));
        command.addAll(List.of("--state", folder + "/state", "--tls-self-signed", folder + "/router.pem"));
        command.addAll(List.of("--heartbeat-timeout", "1h")); // These players send no heartbeats.

        SslContext tls = SslContextBuilder.forClient()
                .sslProvider(SslProvider.OPENSSL)
                .protocols("TLSv1.3")
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build();
        EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        Bootstrap router =
                new Bootstrap().group(loop).channel(NioSocketChannel.class).remoteAddress(address);
        List<Player> players =
                Stream.generate(() -> new Player(router, tls)).limit(PLAYERS).toList();
        try {
            try (RouterProcess first = new RouterProcess(command)) {
                first.awaitPort(address);
                seat(players);
            }
            long launched = System.nanoTime();
            try (RouterProcess second = new RouterProcess(command)) {
                second.awaitPort(address);
                double startSeconds = (System.nanoTime() - launched) / 1e9;
                String cold = comeBack(players, second);
                players.forEach(Player::cut);
                String warm = comeBack(players, second);
                System.out.printf(
                        Locale.ROOT, "{\"start_s\": %.2f, \"cold\": %s, \"warm\": %s}%n", startSeconds, cold, warm);
            }
        } finally {
            loop.shutdownGracefully(0, 0, SECONDS).sync();
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    /** Some rooms at a time, since only the return is to be a storm. */
    private static void seat(List<Player> players) {
        int batch = ROOMS_AT_ONCE * Player.SEATS;
        for (int from = 0; from < players.size(); from += batch) {
            List<CompletableFuture<Integer>> rooms = new ArrayList<>();
            for (int host = from; host < from + batch; host += Player.SEATS) {
                CompletableFuture<Integer> room = CompletableFuture.completedFuture(0);
                for (Player player : players.subList(host, host + Player.SEATS)) {
                    room = room.thenCompose(player::enter);
                }
                rooms.add(room.orTimeout(START_LIMIT_SECONDS, SECONDS));
            }
            rooms.forEach(CompletableFuture::join);
        }
    }

    private static String comeBack(List<Player> players, RouterProcess router) {
        Duration cpu = router.cpu();
        long start = System.nanoTime();
        List<CompletableFuture<OptionalLong>> returns = players.stream()
                .map(player -> player.resume(start + SECONDS.toNanos(Player.GRACE_SECONDS)))
                .toList();
        LongSummaryStatistics back = returns.stream()
                .flatMapToLong(time -> time.join().stream())
                .map(time -> time - start)
                .summaryStatistics();
        return String.format(
                Locale.ROOT,
                "{\"players\": %d, \"back\": %d, \"last_back_s\": %.2f, \"cpu_ms_each\": %.3f}",
                players.size(),
                back.getCount(),
                Math.max(0, back.getMax()) / 1e9,
                router.cpu().minus(cpu).toNanos() / 1e6 / players.size());
    }

    /** On closing, the router saves its sessions and stops. */
    private static final class RouterProcess implements AutoCloseable {
        private final Process process;

        RouterProcess(List<String> command) throws IOException {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        }

        void awaitPort(InetSocketAddress address) throws IOException, InterruptedException {
            long deadline = System.nanoTime() + SECONDS.toNanos(START_LIMIT_SECONDS);
            while (true) {
                try (Socket probe = new Socket()) {
                    probe.connect(address);
                    return;
                } catch (IOException e) {
                    if (process.waitFor(20, MILLISECONDS) || System.nanoTime() - deadline > 0) {
                        throw new IOException("the router did not start", e);
                    }
                }
            }
        }

        Duration cpu() {
            return process.info().totalCpuDuration().orElseThrow();
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }
}
