package dev.waystation.router.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pool of connections. Every wait in it has a bound, and {@code toString} shows no password. */
final class Database implements AutoCloseable {
    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private static final Pattern URL = Pattern.compile("(jdbc:postgresql:[^?@;&=\\s]*)(?:\\?(.*))?");

    /**
     * A commit that the server loses is noticed and repeated, so none waits for the disk. The tables can grow a thousandfold
     * between two analyses, so the planner is held to the indexes.
     */
    private static final String SESSION_SETTINGS = """
            SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s'; SET synchronous_commit = off;
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET client_min_messages = error""";

    private final HikariDataSource pool;

    /** Connects in the background. */
    Database(String url, int connections) {
        HikariConfig config = configure(url);
        config.setPoolName("waystation-directory");
        config.setMaximumPoolSize(connections);
        config.setConnectionInitSql(SESSION_SETTINGS);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(2000);
        config.setValidationTimeout(1000);
        pool = new HikariDataSource(config);
    }

    /** The parameters travel apart from the URL, which the driver repeats in its errors and its log. */
    static HikariConfig configure(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "the database's URL must look like jdbc:postgresql://HOST:PORT/NAME?user=USER&password=PASSWORD");
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(parts.group(1));
        config.addDataSourceProperty("ApplicationName", "waystation router");
        config.addDataSourceProperty("connectTimeout", "5");
        config.addDataSourceProperty("socketTimeout", "5");
        for (String parameter :
                parts.group(2) == null ? new String[0] : parts.group(2).split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            config.addDataSourceProperty(pair[0], pair.length == 2 ? decode(pair[1]) : "");
        }
        try {
            DriverManager.getDriver(parts.group(1));
        } catch (SQLException e) {
            throw new IllegalArgumentException("PostgreSQL's driver cannot read the URL " + parts.group(1), e);
        }
        return config;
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

    /** One line. The pool's own message says only that it waited. */
    static String explain(Exception failure) {
        Throwable cause = failure instanceof SQLTransientConnectionException && failure.getCause() != null
                ? failure.getCause()
                : failure;
        return String.valueOf(cause.getMessage()).lines().findFirst().orElse(cause.toString());
    }

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public String toString() {
        return pool.getJdbcUrl();
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException quotesTheValue) {
            throw new IllegalArgumentException("the database's URL has a % that starts no escape; write it as %25");
        }
    }
}
