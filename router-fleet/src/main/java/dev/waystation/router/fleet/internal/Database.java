package dev.waystation.router.fleet.internal;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import dev.waystation.files.internal.PostgresUrl;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;

/** The pool of connections. Every wait in it has a bound, and {@code toString} shows no password. */
public final class Database implements AutoCloseable {
    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    /**
     * A commit that the server loses is noticed and repeated, so none waits for the disk. The tables can grow a thousandfold
     * between two analyses, so the planner is held to the indexes. Each setting ends with its transaction, since behind a
     * pooler the next one on that session is another program's.
     */
    private static final String SETTINGS = """
            SELECT set_config('statement_timeout', '4s', true), set_config('idle_in_transaction_session_timeout', '5s', true),
                set_config('synchronous_commit', 'off', true), set_config('enable_seqscan', 'off', true),
                set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true),
                set_config('client_min_messages', 'error', true)""";

    /** A statement that is prepared on the server would outlast its transaction too. */
    private static final Map<String, String> DRIVER_DEFAULTS =
            Map.of("ApplicationName", "waystation router", "socketTimeout", "5", "prepareThreshold", "0");

    private static final String READ_ONLY_TRANSACTION = "25006";

    /** The exported class's name, which is the one that users know to configure. */
    static final String LOGGER_NAME = "dev.waystation.router.fleet.PostgresDirectory";

    private final PostgresUrl url;
    private final HikariDataSource pool = new HikariDataSource();

    /** Connects only when it is first used, so that a router which restarts listens the sooner. */
    Database(String url, int connections) {
        this.url = checkUrl(url);
        // A pool that is given the parameters themselves lists them in its debug log, sslpassword included.
        pool.setDataSource(
                new DriverDataSource(this.url.address(), null, this.url.properties(DRIVER_DEFAULTS), null, null));
        pool.setPoolName("waystation-directory");
        pool.setMaximumPoolSize(connections);
        pool.setAutoCommit(false);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(5000);
        pool.setValidationTimeout(1000);
    }

    /** Connects to nothing. Throws {@link IllegalArgumentException} for a URL that the driver would not take. */
    public static PostgresUrl checkUrl(String text) {
        PostgresUrl url = PostgresUrl.parse(text);
        try {
            DriverManager.getDriver(url.address());
            return url;
        } catch (SQLException unreadable) {
            throw new IllegalArgumentException(PostgresUrl.FORM, unreadable);
        }
    }

    /** The pool rolls back what is not committed. */
    <T> T transaction(Work<T> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            Sql sql = new Sql(connection);
            sql.execute(SETTINGS);
            T result = work.run(sql);
            connection.commit();
            return result;
        } catch (SQLException e) {
            if (READ_ONLY_TRANSACTION.equals(e.getSQLState())) {
                pool.getHikariPoolMXBean()
                        .softEvictConnections(); // They lead to a server that is no longer the primary.
            }
            throw e;
        }
    }

    /** One line, and the same one for as long as the cause lasts. The pool's own message says only how long it waited. */
    static String explain(Exception failure) {
        Throwable cause = failure instanceof SQLTransientConnectionException ? failure.getCause() : failure;
        if (cause == null) {
            return "it does not answer";
        }
        String line = String.valueOf(cause.getMessage()).lines().findFirst().orElse(cause.toString());
        line += cause instanceof SQLException refusal ? PostgresUrl.adviceOn(refusal.getSQLState()) : "";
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
