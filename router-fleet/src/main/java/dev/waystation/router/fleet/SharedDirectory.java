package dev.waystation.router.fleet;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.core.internal.Directory;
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

/** The core's port: changes go to the {@link Mirror} for the {@link Publisher}, and searches to a few threads that read. */
final class SharedDirectory implements Directory {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresDirectory.class);
    private static final int READERS = 3;
    private static final int MAX_WAITING_SEARCHES = 1024;
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);

    /** The waits before an expected session is looked for again. */
    private static final List<Duration> SECOND_LOOKS = List.of(Duration.ofMillis(30), Duration.ofMillis(300));

    private final Mirror mirror = new Mirror();
    private final List<String> addresses;
    private final Timing timing;
    private final Database database;
    private final Publisher publisher;
    private final ThreadPoolExecutor readers;

    SharedDirectory(String jdbcUrl, List<String> publicAddresses, Timing timing) {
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
                SharedDirectory::newReader);
        readers.prestartAllCoreThreads();
    }

    @Override
    public List<String> addresses() {
        return addresses;
    }

    @Override
    public void enter(List<Entry> kept, IntConsumer superseded) {
        if (publisher.hasStarted() || publisher.hasExited()) {
            throw new IllegalStateException("a directory serves one start of one router; open another");
        }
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

    @Override
    public void close() {
        leave();
        readers.shutdownNow();
        try {
            publisher.awaitExit(CLOSE_PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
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

    private static Thread newReader(Runnable task) {
        Thread thread = new Thread(task, "waystation-directory-reader");
        thread.setDaemon(true);
        return thread;
    }
}
