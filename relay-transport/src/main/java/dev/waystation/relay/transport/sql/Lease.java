package dev.waystation.relay.transport.sql;

import dev.waystation.relay.transport.sql.Database.Hold;
import java.io.Closeable;
import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One hub's right to a world. The engine's lock keeps a second hub from starting, but it can be lost unnoticed. So each hub
 * also puts a random token in the world's row, and every write begins by updating that row where the token is still its own.
 */
final class Lease implements Closeable {
    /**
     * @param patience how long to wait for a hub that has just died to let go
     * @param length how long a silent hub keeps a remote world
     * @param renewal the time between signs of life, and between attempts to connect again
     */
    record Terms(Duration patience, Duration length, Duration renewal) {
        static final Terms USUAL = new Terms(Duration.ofSeconds(3), Duration.ofSeconds(15), Duration.ofSeconds(1));
    }

    /** A socket's timeout covers only its reads; this ends a transaction that is stuck in sending. */
    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(1);

    private final Database database;
    private final Terms terms;
    private final long token = new SecureRandom().nextLong();
    private final ReentrantLock turn = new ReentrantLock();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Hold hold;
    private volatile boolean superseded;
    private volatile String outage = "the connection was lost";

    private Lease(Database database, Terms terms, Hold hold) {
        this.database = database;
        this.terms = terms;
        this.hold = hold;
    }

    /** Takes the world, making or upgrading its tables as needed. */
    static Lease take(Database database, Schema schema, Terms terms) throws IOException {
        Lease lease = null;
        try {
            lease = new Lease(database, terms, database.hold(terms.patience));
            lease.begin(schema);
            return lease;
        } catch (SQLException e) {
            closeAfterFailure(lease);
            throw database.failure("open", e);
        } catch (IOException | RuntimeException e) {
            closeAfterFailure(lease);
            throw e;
        }
    }

    <T> T read(Sql.Work<T> work) throws IOException {
        return transaction("read", database.beginRead(), sql -> {
            requireToken(hasToken(sql));
            return work.run(sql);
        });
    }

    void write(World.Change change) throws IOException {
        transaction("write to", database.beginWrite(), sql -> {
            database.checkInPlace();
            // An update, so that the row stays locked against a successor until this commits.
            requireToken(sql.execute("UPDATE relay_world SET lease = lease WHERE lease = ?", token) == 1);
            change.apply(new World(sql));
            return sql;
        });
    }

    boolean isSuperseded() {
        return superseded;
    }

    @Override
    public void close() throws IOException {
        closed.countDown();
        turn.lock();
        try {
            hold.close();
        } finally {
            turn.unlock();
        }
    }

    private void begin(Schema schema) throws SQLException, IOException {
        hold.sql().transaction(database.beginWrite(), sql -> {
            schema.migrate(database, sql);
            return sql.execute("UPDATE relay_world SET lease = ?", token);
        });
        if (database.isRemote()) {
            Thread keeper = new Thread(this::keep, "waystation-world-lease");
            keeper.setDaemon(true);
            keeper.start();
        }
    }

    private <T> T transaction(String doing, String begin, Sql.Work<T> work) throws IOException {
        turn.lock();
        try {
            requireToken(!superseded);
            if (isClosed() || hold.sql().isBroken()) {
                // Failing at once keeps the hub's ghosts moving while the database is away.
                throw new IOException(
                        "Could not " + doing + " " + database + ": " + (isClosed() ? "it is closed" : outage));
            }
            return hold.sql().transaction(begin, work);
        } catch (SQLException e) {
            throw database.failure(doing, e);
        } finally {
            turn.unlock();
        }
    }

    private void keep() {
        try {
            while (!superseded && !closed.await(terms.renewal.toNanos(), TimeUnit.NANOSECONDS)) {
                try {
                    if (hold.sql().isBroken()) {
                        reconnect();
                    } else {
                        renew();
                    }
                } catch (SQLException | IOException e) {
                    outage = String.valueOf(e.getMessage());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void renew() throws SQLException, IOException, InterruptedException {
        if (!turn.tryLock(LONGEST_TRANSACTION.toNanos(), TimeUnit.NANOSECONDS)) {
            hold.sql().abort();
            return;
        }
        try {
            if (database.isPrimary(hold.sql())) {
                requireToken(hasToken(hold.sql()));
            } else {
                outage = "its server is no longer the primary";
                hold.sql().close();
            }
        } finally {
            turn.unlock();
        }
    }

    /** The lock comes free only when the old session has ended, so by then a commit in doubt has landed or never will. */
    private void reconnect() throws SQLException, IOException {
        try (Sql reader = database.connectToRead()) {
            // A standby may be behind, and so lack a token that still holds.
            requireToken(!database.isPrimary(reader) || hasToken(reader));
        }
        Hold fresh = database.hold(terms.patience);
        turn.lock();
        try {
            hold = fresh;
            if (isClosed()) {
                fresh.close();
            }
        } finally {
            turn.unlock();
        }
    }

    private boolean hasToken(Sql sql) throws SQLException, IOException {
        return sql.query("SELECT lease FROM relay_world", row -> row.getLong(1)).contains(token);
    }

    private void requireToken(boolean present) throws WorldInUseException {
        if (!present) {
            superseded = true;
            throw new WorldInUseException("Another hub has taken over " + database + ", so this one must stop.");
        }
    }

    private boolean isClosed() {
        return closed.getCount() == 0;
    }

    private static void closeAfterFailure(@Nullable Lease lease) throws IOException {
        if (lease != null) {
            lease.close();
        }
    }
}
