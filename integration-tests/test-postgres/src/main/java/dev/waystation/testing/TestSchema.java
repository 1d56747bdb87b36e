package dev.waystation.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty schema on the server that {@code TEST_POSTGRES_URL} names. Closing it drops it. */
public final class TestSchema implements AutoCloseable {
    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;
    private boolean hasRole;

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

    /** Makes a role that may use the tables that exist now and create none, and returns its {@code postgres://} URL. */
    public String urlOfPlainRole() throws SQLException {
        execute("""
                CREATE ROLE %1$s LOGIN PASSWORD '%1$s+/';
                GRANT USAGE ON SCHEMA %1$s TO %1$s;
                GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %1$s TO %1$s;
                GRANT USAGE ON ALL SEQUENCES IN SCHEMA %1$s TO %1$s""".formatted(name));
        hasRole = true;
        URI server = URI.create(url.substring("jdbc:".length()));
        return "postgres://%1$s:%1$s+%%2F@%2$s%3$s?schema=%1$s"
                .formatted(name, server.getAuthority(), server.getPath());
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        execute("DROP SCHEMA " + name + " CASCADE" + (hasRole ? "; DROP ROLE " + name : ""));
    }
}
