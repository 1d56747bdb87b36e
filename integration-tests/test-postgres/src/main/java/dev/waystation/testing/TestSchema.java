package dev.waystation.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty schema on the server that {@code TEST_POSTGRES_URL} names. Closing it drops it. */
public final class TestSchema implements AutoCloseable {
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;

    /** Skips the test if there is no server, and says so. With the variable CI set, it fails the test. */
    public TestSchema() throws SQLException {
        String server = requireServer();
        url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + name;
        execute("CREATE SCHEMA " + name);
    }

    static String requireServer() {
        String server = System.getenv("TEST_POSTGRES_URL");
        if (server != null) {
            return server;
        }
        String reason = "TEST_POSTGRES_URL names no PostgreSQL; run Maven through .ci/postgres run";
        if (System.getenv("CI") != null) {
            throw new AssertionError("CI is set, but " + reason);
        }
        System.out.println("Skipping: " + reason);
        return abort(reason);
    }

    /** A JDBC URL whose connections see this schema alone. */
    public String url() {
        return url;
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        execute("DROP SCHEMA " + name + " CASCADE");
    }
}
