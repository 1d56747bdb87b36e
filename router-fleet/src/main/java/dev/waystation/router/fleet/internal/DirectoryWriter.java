package dev.waystation.router.fleet.internal;

import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import dev.waystation.router.core.internal.port.Directory.Listener;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that writes: it copies changed sessions to the database, renews the lease, and looks at the other routers. */
final class DirectoryWriter {
    /** How the router goes. */
    enum Exit {
        /** Its sessions leave the directory at once. */
        LEAVE,
        /** Its sessions stay, for the process that takes its place. */
        RESTART
    }

    private static final Logger LOG = LoggerFactory.getLogger(Database.LOGGER_NAME);
    private static final int BATCH_SESSIONS = 500;

    /** After a write, changes gather for this long, which bounds the transactions of a busy router. */
    private static final long GATHER_MILLIS = 10;

    private final Database database;
    private final DirtySessions dirty;
    private final Registration registration;
    private final FenceWatcher fences;
    private final Timing timing;
    private final Semaphore work = new Semaphore(0);
    private final CountDownLatch exited = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "waystation-directory-writer");

    private volatile int players;
    private volatile boolean hasRoom;
    private volatile @Nullable Exit exit;
    private volatile List<FleetRouter> routers = List.of();
    private volatile long lastSuccess = System.nanoTime();
    private volatile boolean failing;

    private Listener listener = session -> {};
    private boolean enrolled;
    private boolean announced;
    private String lastCause = "";
    private long nextPoll = System.nanoTime();

    DirectoryWriter(Database database, DirtySessions dirty, Registration registration, Timing timing) {
        this.database = database;
        this.dirty = dirty;
        this.registration = registration;
        this.fences = new FenceWatcher(database, dirty);
        this.timing = timing;
    }

    void start(Listener listener) {
        this.listener = listener;
        lastSuccess = System.nanoTime();
        thread.setDaemon(true);
        thread.start();
    }

    void wake() {
        if (work.availablePermits() == 0) {
            work.release();
        }
    }

    void report(int players, boolean hasRoom) {
        this.players = players;
        this.hasRoom = hasRoom;
    }

    /** Only the first call counts. */
    synchronized void exit(Exit how) {
        if (exit == null) {
            exit = how;
            exited.countDown();
            wake();
        }
    }

    boolean hasStarted() {
        return thread.getState() != Thread.State.NEW;
    }

    boolean hasExited() {
        return exit != null;
    }

    /** False after a failure or the exit, and while the database hangs. */
    boolean isConnected() {
        return !failing
                && exit == null
                && System.nanoTime() - lastSuccess < timing.stale().toNanos();
    }

    List<FleetRouter> routersWithRoom() {
        return isConnected() ? routers : List.of();
    }

    void awaitExit(Duration timeout) throws InterruptedException {
        thread.join(timeout.toMillis());
    }

    /** A router may drain for hours after it has left, and needs no connections for that. */
    private void run() {
        try (database) {
            do {
                pause(attemptRound());
            } while (exit == null);
            if (announced) {
                deregister();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void pause(boolean moreToDo) throws InterruptedException {
        if (failing) {
            exited.await(timing.interval().toNanos(), TimeUnit.NANOSECONDS);
        } else if (!moreToDo) {
            Thread.sleep(GATHER_MILLIS);
            if (work.tryAcquire(nextPoll - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                work.drainPermits();
            }
        }
    }

    /** Returns whether there is more to do at once. */
    private boolean attemptRound() {
        try {
            boolean more = round();
            lastSuccess = System.nanoTime();
            if (failing || !announced) {
                LOG.info("In the fleet's directory at {}.", database);
            }
            failing = false;
            announced = true;
            return more;
        } catch (SQLException | RuntimeException e) {
            enrolled = false;
            String cause = Database.explain(e);
            if (exit == null && !(failing && cause.equals(lastCause))) {
                LOG.warn("Out of the fleet's directory at {}, so serving only local sessions: {}", database, cause);
            }
            lastCause = cause;
            failing = true;
            listener.successors(List.of());
            return false;
        }
    }

    private boolean round() throws SQLException {
        if (!enrolled || dirty.hasOverflowed()) {
            dirty.markAllDirty(database.transaction(sql -> {
                Schema.DIRECTORY.migrate(sql);
                return registration.enrol(sql);
            }));
            registration.enrolled();
            fences.check(listener); // Before any entry is written, so that no invite leads to a session that has moved.
        }
        enrolled = write(hasRoom);
        if (enrolled && System.nanoTime() - nextPoll >= 0) {
            boolean reaped = pollFleet();
            nextPoll = System.nanoTime() + (reaped ? 0 : timing.interval().toNanos());
        }
        return !enrolled || dirty.waiting() >= BATCH_SESSIONS;
    }

    private boolean write(boolean offerRoom) throws SQLException {
        return database.transaction(sql -> {
            boolean intact = registration.renew(sql, players, offerRoom);
            if (intact) {
                registration.write(sql, dirty.take(BATCH_SESSIONS));
            }
            return intact;
        });
    }

    /** Returns whether a dead router may have left more to delete. */
    private boolean pollFleet() throws SQLException {
        routers = database.transaction(registration::routersWithRoom);
        listener.successors(fences.check(listener) ? routers : List.of());
        database.transaction(registration::superseded).forEach(listener::superseded);
        return database.transaction(Registration::reap);
    }

    private void deregister() {
        try {
            if (exit == Exit.RESTART) {
                write(false);
            } else {
                database.transaction(registration::resign);
            }
        } catch (SQLException | RuntimeException e) {
            LOG.debug("Could not sign off, so the lease will run out: {}", Database.explain(e));
        }
    }
}
