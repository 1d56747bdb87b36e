package dev.waystation.router.fleet.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Succession.Verdict;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The core's directory on a database. Changes wait in {@link DirtySessions} for the {@link DirectoryWriter}, and searches
 * and fences run on a few other threads.
 */
public final class DatabaseDirectory implements Directory {
    private static final Logger LOG = LoggerFactory.getLogger(Database.LOGGER_NAME);
    private static final int READERS = 3;
    private static final int MAX_WAITING_SEARCHES = 1024;
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    /** The waits before an expected session is looked for again. */
    private static final List<Duration> RETRY_DELAYS = List.of(Duration.ofMillis(30), Duration.ofMillis(300));

    /** The wait before a fence is asked for again starts at the first, and doubles up to the second. */
    private static final long FIRST_FENCE_DELAY_MILLIS = 20;

    private static final long LAST_FENCE_DELAY_MILLIS = 160;

    private final DirtySessions dirty = new DirtySessions();
    private final List<String> addresses;
    private final Timing timing;
    private final Database database;
    private final DirectoryWriter writer;
    private final Fences fences;
    private final ThreadPoolExecutor readers;

    public DatabaseDirectory(String jdbcUrl, List<String> publicAddresses) {
        this(jdbcUrl, publicAddresses, Timing.DEFAULT);
    }

    DatabaseDirectory(String jdbcUrl, List<String> publicAddresses, Timing timing) {
        this.addresses = List.copyOf(publicAddresses);
        this.timing = timing;
        database = new Database(jdbcUrl, READERS + 1);
        writer = new DirectoryWriter(database, dirty, new Registration(addresses, timing), timing);
        fences = new Fences(addresses.get(0), timing);
        readers = new ThreadPoolExecutor(
                READERS,
                READERS,
                0,
                NANOSECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING_SEARCHES),
                DatabaseDirectory::newReader);
        readers.prestartAllCoreThreads();
    }

    @Override
    public List<String> addresses() {
        return addresses;
    }

    @Override
    public void enter(List<Entry> kept, Listener listener) {
        if (writer.hasStarted() || writer.hasExited()) {
            throw new IllegalStateException("a directory serves one start of one router; open another");
        }
        kept.forEach(entry -> dirty.put(entry, OptionalLong.empty()));
        writer.start(listener);
    }

    @Override
    public void put(Entry entry) {
        if (!writer.hasExited() && dirty.put(entry, OptionalLong.of(System.nanoTime()))) {
            writer.wake();
        }
    }

    @Override
    public void remove(int session) {
        if (!writer.hasExited()) {
            dirty.remove(session);
            writer.wake();
        }
    }

    @Override
    public void report(int players, boolean hasRoom) {
        writer.report(players, hasRoom);
    }

    @Override
    public List<FleetRouter> routersWithRoom() {
        return writer.routersWithRoom();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It only ever completes normally.
    public void search(Query query, Consumer<Optional<Page>> answer) {
        CompletableFuture<Optional<Page>> page = new CompletableFuture<>();
        page.thenAccept(answer);
        if (!writer.isConnected()) {
            page.complete(Optional.empty());
            return;
        }
        try {
            readers.execute(() -> read(query, page, query.manner() == Manner.EXPECTED ? RETRY_DELAYS : List.of()));
            page.completeOnTimeout(Optional.empty(), timing.answer().toNanos(), NANOSECONDS);
        } catch (RejectedExecutionException full) {
            page.complete(Optional.empty());
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It only ever completes normally.
    public void fence(Fence fence, String held, String code, Consumer<Verdict> answer) {
        CompletableFuture<Verdict> verdict = new CompletableFuture<>();
        verdict.thenAccept(answer);
        verdict.completeOnTimeout(Verdict.NOT_NOW, timing.answer().toNanos(), NANOSECONDS);
        decideAfter(0, sql -> fences.raise(sql, fence, held, code), verdict);
    }

    @Override
    public void leave() {
        writer.exit(DirectoryWriter.Exit.LEAVE);
    }

    @Override
    public void leaveForRestart() {
        writer.exit(DirectoryWriter.Exit.RESTART);
    }

    @Override
    public void close() {
        leave();
        readers.shutdownNow();
        try {
            writer.awaitExit(CLOSE_TIMEOUT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void read(Query query, CompletableFuture<Optional<Page>> page, List<Duration> retries) {
        if (page.isDone()) {
            return;
        }
        try {
            Page found = database.transaction(sql -> new DirectorySearch(sql, query, addresses.get(0)).run());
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

    /** If the queue is full by then, the deadline answers. */
    private void decideAfter(long millis, Database.Work<Verdict> question, CompletableFuture<Verdict> verdict) {
        CompletableFuture.delayedExecutor(millis, MILLISECONDS, readers).execute(() -> {
            if (verdict.isDone()) {
                return;
            }
            Verdict decided = decide(question);
            if (decided == Verdict.NOT_NOW) {
                long longer = Math.min(Math.max(2 * millis, FIRST_FENCE_DELAY_MILLIS), LAST_FENCE_DELAY_MILLIS);
                decideAfter(longer, question, verdict);
            } else {
                verdict.complete(decided);
            }
        });
    }

    private Verdict decide(Database.Work<Verdict> question) {
        try {
            return writer.isConnected() ? database.transaction(question) : Verdict.NOT_NOW;
        } catch (SQLException | RuntimeException e) {
            LOG.debug("Could not fence an epoch: {}", Database.explain(e));
            return Verdict.NOT_NOW;
        }
    }

    private static Thread newReader(Runnable task) {
        Thread thread = new Thread(task, "waystation-directory-reader");
        thread.setDaemon(true);
        return thread;
    }
}
