package dev.waystation.router.fleet.internal;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;

/** The pool of connections. Every wait in it has a bound, and {@code toString} shows no password. */
final class Database implements AutoCloseable {
    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    /**
     * A commit that the server loses is noticed and repeated, so none waits for the disk. The tables can grow a thousandfold
     * between two analyses, so the planner is held to the indexes.
     */
    private static final String SESSION_SETTINGS = """
            SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s'; SET synchronous_commit = off;
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET client_min_messages = error""";

    /** The exported class's name, which is the one that users know to configure. */
    static final String LOGGER_NAME = "dev.waystation.router.fleet.PostgresDirectory";

    private final DatabaseUrl url;
    private final HikariDataSource pool = new HikariDataSource();

    /** Connects only when it is first used, so that a router which restarts listens the sooner. */
    Database(String url, int connections) {
        this.url = DatabaseUrl.parse(url);
        pool.setDataSource(this.url.dataSource());
        pool.setPoolName("waystation-directory");
        pool.setMaximumPoolSize(connections);
        pool.setConnectionInitSql(SESSION_SETTINGS);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(5000);
        pool.setValidationTimeout(1000);
    }

    <T> T read(Work<T> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return work.run(new Sql(connection));
        }
    }

    /** The pool rolls back what is not committed. */
    <T> T transaction(Work<T> work) throws SQLException {
        return read(sql -> {
            sql.connection().setAutoCommit(false);
            T result = work.run(sql);
            sql.connection().commit();
            return result;
        });
    }

    /** One line, and the same one for as long as the cause lasts. The pool's own message says only how long it waited. */
    static String explain(Exception failure) {
        Throwable cause = failure instanceof SQLTransientConnectionException ? failure.getCause() : failure;
        if (cause == null) {
            return "it does not answer";
        }
        String line = String.valueOf(cause.getMessage()).lines().findFirst().orElse(cause.toString());
        // Of an unknown host, the driver itself says only that the attempt failed.
        return cause.getCause() instanceof IOException reason ? line + " (" + reason + ")" : line;
    }

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
