package dev.waystation.benchmarks.fleet;

import dev.waystation.router.client.ConnectionListener;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SessionPage;
import dev.waystation.router.client.SessionQuery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.fleet.PostgresDirectory;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Times what a player does, through the real client, two routers and PostgreSQL, while the directory grows from 10,000 to
 * 100,000 sessions. Not JMH, which would fill the directory again for every row. Run it with {@code benchmarks/fleet}.
 */
public final class DirectoryBenchmark {
    private static final int[] SIZES = {10_000, 100_000};
    private static final int WARM_UP = 1000;
    private static final int SAMPLES = 500;
    private static final int PAGE = 50;
    private static final SessionQuery LIST =
            SessionQuery.all().build(Crowd.BUILD).pageSize(PAGE);
    private static final SessionOptions RANKED =
            SessionOptions.named("Ranked").property("region", "r1").property("mode", "ranked");

    /** Does one thing, checks the outcome, and returns how many nanoseconds the player waited. */
    private interface Action {
        long run() throws IOException, InterruptedException;
    }

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Multiplayer<byte[]> net = Multiplayer.game(Crowd.BUILD).build();
    private final Map<String, StringBuilder> table = new LinkedHashMap<>();
    private final String database;
    private int crowds;

    private DirectoryBenchmark(String database) {
        this.database = database;
    }

    public static void main(String[] arguments) throws Exception {
        String database = System.getenv("TEST_POSTGRES_URL");
        if (database == null) {
            throw new IllegalStateException("this needs an empty database; run benchmarks/fleet");
        }
        DirectoryBenchmark benchmark = new DirectoryBenchmark(database);
        try {
            benchmark.run();
        } finally {
            for (AutoCloseable resource : benchmark.opened) {
                resource.close();
            }
        }
    }

    private void run() throws Exception {
        RouterAddress far = RouterAddress.of(startRouter().localAddress());
        Session<byte[]> target = keep(net.host(far, RANKED.seats(SAMPLES)));
        target.joined().await();
        target.dispatchOn(Runnable::run, (from, message) -> {});
        Router asked = startRouter();
        RouterAddress near = RouterAddress.of(asked.localAddress());
        for (int size : SIZES) {
            grow(size, far);
            try (RouterConnection connection = net.connect(near)) {
                connection.dispatchOn(Runnable::run, new ConnectionListener() {});
                measure(actions(connection, near, target, size));
            }
        }
        if (asked.counters().getOrDefault(Counter.DIRECTORY_FAILURES, 0L) > 0) {
            throw new IllegalStateException("some answers did not come from the directory");
        }
        System.out.println("| Median and 99th percentile, in ms | 10,000 sessions | 100,000 sessions |\n|---|---|---|");
        table.forEach((name, cells) -> System.out.println("| " + name + " |" + cells));
    }

    private Map<String, Action> actions(RouterConnection lists, RouterAddress near, Session<byte[]> target, int size)
            throws IOException, InterruptedException {
        SessionQuery late = LIST;
        for (int page = 0; page < size * 9 / 10 / PAGE; page++) {
            late = lists.sessions(late).await().next().orElseThrow();
        }
        Invite invite = Invite.parse(target.invite().orElseThrow().code(), near);
        Map<String, Action> actions = new LinkedHashMap<>();
        actions.put("First page of 50", list(lists, LIST, PAGE));
        actions.put("A page nine tenths of the way through", list(lists, late, PAGE));
        actions.put(
                "Two properties that 1 in 80 has",
                list(lists, LIST.where("region", "r2").where("map", "p7"), -1));
        actions.put("A property that one session has", list(lists, LIST.where("mode", "ranked"), 1));
        actions.put(
                "Two common properties that never meet",
                list(lists, LIST.where("region", "r2").where("mode", "m1"), 0));
        actions.put("Joining by a code, on another router", join(() -> net.join(invite), target));
        actions.put("Quick-match into a session on another router", join(() -> net.quickMatch(near, RANKED), target));
        return actions;
    }

    /** A negative count stands for any but none. */
    private static Action list(RouterConnection connection, SessionQuery query, int expected) {
        return () -> {
            long start = System.nanoTime();
            SessionPage page = connection.sessions(query).await();
            long waited = System.nanoTime() - start;
            int count = page.sessions().size();
            require(expected < 0 ? count > 0 : count == expected, "a page had " + count + " sessions");
            return waited;
        };
    }

    private static Action join(Supplier<Session<byte[]>> attempt, Session<byte[]> target) {
        return () -> {
            long start = System.nanoTime();
            try (Session<byte[]> guest = attempt.get()) {
                guest.joined().await();
                long waited = System.nanoTime() - start;
                require(guest.invite().equals(target.invite()), "a player ended up in another session");
                return waited;
            }
        };
    }

    private void measure(Map<String, Action> actions) throws IOException, InterruptedException {
        for (int i = 0; i < WARM_UP; i++) {
            for (Action action : actions.values()) {
                action.run();
            }
        }
        for (Map.Entry<String, Action> action : actions.entrySet()) {
            long[] nanos = new long[SAMPLES];
            for (int i = 0; i < SAMPLES; i++) {
                nanos[i] = action.getValue().run();
            }
            Arrays.sort(nanos);
            table.computeIfAbsent(action.getKey(), name -> new StringBuilder())
                    .append(String.format(
                            Locale.ROOT, " %.2f, %.1f |", nanos[SAMPLES / 2] / 1e6, nanos[SAMPLES * 99 / 100] / 1e6));
        }
    }

    /** The crowds are full, so nobody is sent there, but their addresses still lead nowhere else than to this process. */
    private void grow(int size, RouterAddress own) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        int before = crowds * Crowd.SESSIONS;
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            while (crowds * Crowd.SESSIONS < size) {
                keep(new Crowd(database, "ws://" + own + "/crowd-" + crowds, crowds++));
                while (countSessions(statement) <= (long) crowds * Crowd.SESSIONS) {
                    require(System.nanoTime() - start < TimeUnit.MINUTES.toNanos(10), "the directory does not fill");
                    Thread.sleep(100);
                }
            }
        }
        System.out.printf(
                Locale.ROOT, "Wrote %,d sessions in %.1f s.%n", size - before, (System.nanoTime() - start) / 1e9);
    }

    private static long countSessions(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("SELECT count(*) FROM fleet_sessions")) {
            row.next();
            return row.getLong(1);
        }
    }

    /** One client asks far faster than a router lets it by default. */
    private Router startRouter() throws IOException, InterruptedException {
        int port;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        FleetDirectory directory = keep(PostgresDirectory.open(database, List.of("127.0.0.1:" + port)));
        Router router = keep(Router.onLoopback()
                .port(port)
                .limits(Limits.defaults().with(Limit.CONTROL_RATE, 1_000_000))
                .directory(directory)
                .start());
        for (int tries = 0; directory.countRoutersWithRoom() == 0; tries++) {
            require(tries < 600, "a router did not reach the database");
            Thread.sleep(100);
        }
        return router;
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalStateException(problem);
        }
    }
}
