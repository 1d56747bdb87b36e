package dev.waystation.router.fleet;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.core.Directory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A fleet's directory in a PostgreSQL schema. It works on daemon threads of its own, and logs through SLF4J. A database that is
 * down or hangs, even at the start, fails no call: the router serves its own sessions, and the directory catches up later.
 *
 * <pre>{@code
 * try (var directory = PostgresDirectory.open(url, List.of("eu1.example.org:47800"));
 *         Router router = Router.onLan().discovery(false).directory(directory).start()) {
 *     router.awaitStop();
 * }
 * }</pre>
 */
public final class PostgresDirectory implements Directory, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresDirectory.class);
    private static final int MAX_ADDRESSES = 8;
    private static final int READERS = 3;
    private static final int MAX_WAITING_SEARCHES = 1024;
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(1);

    /** The waits before an expected session is looked for again. */
    private static final List<Duration> SECOND_LOOKS = List.of(Duration.ofMillis(30), Duration.ofMillis(300));

    private final Mirror mirror = new Mirror();
    private final List<String> addresses;
    private final Timing timing;
    private final Database database;
    private final Publisher publisher;
    private final ThreadPoolExecutor readers;

    PostgresDirectory(String jdbcUrl, List<String> publicAddresses, Timing timing) {
        check(jdbcUrl, publicAddresses);
        this.addresses = List.copyOf(publicAddresses);
        this.timing = timing;
        database = new Database(jdbcUrl, READERS + 1);
        publisher = new Publisher(database, mirror, new Registration(addresses, timing), timing);
        readers = new ThreadPoolExecutor(
                READERS,
                READERS,
                0,
                NANOSECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING_SEARCHES),
                task -> daemon(task, "waystation-directory-reader"));
        readers.prestartAllCoreThreads();
    }

    /**
     * Makes the directory for one router, without waiting for the database.
     *
     * @param jdbcUrl a {@code jdbc:postgresql:} URL. Its parameters are never logged or shown in an error
     * @param publicAddresses where players reach that router and no other, as the client's {@code RouterAddress} writes them
     * @throws IllegalArgumentException as {@link #check} does
     */
    public static PostgresDirectory open(String jdbcUrl, List<String> publicAddresses) {
        return new PostgresDirectory(jdbcUrl, publicAddresses, Timing.USUAL);
    }

    /**
     * Checks the settings, and connects to nothing.
     *
     * @throws IllegalArgumentException if the URL is malformed, or there are not 1 to 8 addresses of 1 to 255 ASCII characters
     */
    public static void check(String jdbcUrl, List<String> publicAddresses) {
        Database.configure(jdbcUrl);
        if (publicAddresses.isEmpty() || publicAddresses.size() > MAX_ADDRESSES) {
            throw new IllegalArgumentException("a router has %d public addresses; give it 1 to %d"
                    .formatted(publicAddresses.size(), MAX_ADDRESSES));
        }
        if (!publicAddresses.stream().allMatch(address -> address.matches("[!-~]{1,255}"))) {
            throw new IllegalArgumentException("a public address must have 1 to 255 ASCII characters, and no space");
        }
    }

    @Override
    public List<String> addresses() {
        return addresses;
    }

    @Override
    public void enter(List<Entry> kept, IntConsumer superseded) {
        kept.forEach(entry -> mirror.put(entry, OptionalLong.empty()));
        publisher.start(superseded);
    }

    @Override
    public void put(Entry entry) {
        if (!publisher.hasExited() && mirror.put(entry, OptionalLong.of(System.nanoTime()))) {
            publisher.wake();
        }
    }

    @Override
    public void remove(int session) {
        if (!publisher.hasExited()) {
            mirror.remove(session);
            publisher.wake();
        }
    }

    @Override
    public void report(int players, boolean hasRoom) {
        publisher.report(players, hasRoom);
    }

    @Override
    public List<Peer> routersWithRoom() {
        return publisher.routersWithRoom();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It only ever completes normally.
    public void search(Query query, Consumer<Optional<Page>> answer) {
        CompletableFuture<Optional<Page>> page = new CompletableFuture<>();
        page.thenAccept(answer);
        if (!publisher.isInTouch()) {
            page.complete(Optional.empty());
            return;
        }
        try {
            readers.execute(() -> read(query, page, query.manner() == Manner.EXPECTED ? SECOND_LOOKS : List.of()));
            page.completeOnTimeout(Optional.empty(), timing.answer().toNanos(), NANOSECONDS);
        } catch (RejectedExecutionException full) {
            page.complete(Optional.empty());
        }
    }

    @Override
    public void leave() {
        publisher.exit(Publisher.Exit.LEAVE);
    }

    @Override
    public void handOver() {
        publisher.exit(Publisher.Exit.HAND_OVER);
    }

    /** Leaves, unless the router has handed over, and blocks until the database knows: for two seconds at most. */
    @Override
    public void close() {
        leave();
        readers.shutdownNow();
        try {
            publisher.awaitExit(CLOSE_PATIENCE);
            // The pool waits for a connection that it is opening, however that hangs.
            Thread closer = daemon(database::close, "waystation-directory-closer");
            closer.start();
            closer.join(CLOSE_PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            database.close();
        }
    }

    private void read(Query query, CompletableFuture<Optional<Page>> page, List<Duration> retries) {
        if (page.isDone()) {
            return;
        }
        try {
            Page found = database.read(sql -> new Search(sql, query, addresses.get(0)).run());
            if (found.hits().isEmpty() && !retries.isEmpty()) {
                // If the queue is full by then, the search's deadline answers it.
                CompletableFuture.delayedExecutor(retries.get(0).toNanos(), NANOSECONDS, readers)
                        .execute(() -> read(query, page, retries.subList(1, retries.size())));
            } else {
                page.complete(Optional.of(found));
            }
        } catch (SQLException | RuntimeException e) {
            LOG.debug("A search of the directory failed: {}", Database.explain(e));
            page.complete(Optional.empty());
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
