package dev.waystation.relay.transport.sql;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One connection, without JDBC's ceremony. For one thread at a time, but for {@link #close}. */
final class Sql implements AutoCloseable {
    interface Work<T> {
        T run(Sql sql) throws SQLException, IOException;
    }

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException, IOException;
    }

    private final Connection connection;

    private Sql(Connection connection) {
        this.connection = connection;
    }

    /** Connects and prepares the connection. The URL must hold no secret, since drivers repeat it in errors and logs. */
    static Sql connect(String url, Properties properties, String driverArtifact, Work<?> prepare)
            throws SQLException, IOException {
        if (DriverManager.drivers().noneMatch(driver -> accepts(driver, url))) {
            throw new IOException("This world needs the JDBC driver " + driverArtifact + "; add it to the class path.");
        }
        Sql sql = new Sql(DriverManager.getConnection(url, properties));
        try {
            prepare.run(sql);
            return sql;
        } catch (SQLException | IOException | RuntimeException e) {
            sql.close();
            throw e;
        }
    }

    /** Commits all that the work does, or none of it. */
    <T> T transaction(String begin, Work<T> work) throws SQLException, IOException {
        try {
            execute(begin);
            T result = work.run(this);
            execute("COMMIT");
            return result;
        } catch (SQLException | IOException | RuntimeException e) {
            try {
                execute("ROLLBACK");
            } catch (SQLException alreadyOver) {
                e.addSuppressed(alreadyOver);
            }
            throw e;
        }
    }

    /** Returns the number of rows changed. */
    int execute(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values);
            prepared.execute();
            return prepared.getUpdateCount();
        }
    }

    <T> List<T> query(String statement, RowReader<T> reader) throws SQLException, IOException {
        try (PreparedStatement prepared = connection.prepareStatement(statement);
                ResultSet rows = prepared.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    /** Whether the query gives any row. */
    boolean exists(String query) throws SQLException, IOException {
        return !query(query, row -> true).isEmpty();
    }

    boolean isBroken() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    /** Ends a call that another thread is stuck in. */
    void abort() throws SQLException {
        connection.abort(Runnable::run);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // Whatever was confirmed is on disk already.
        }
    }

    private static boolean accepts(java.sql.Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }
}
