package dev.waystation.relay.transport.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.relay.transport.sql.Database.Hold;
import java.io.IOException;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A world in one schema of a PostgreSQL database. Its lock is an advisory lock of the hub's session. The server ends that
 * session when its socket closes, or when it has been silent for the length of the lease.
 */
final class PostgresDatabase implements Database {
    private static final Pattern URL = Pattern.compile("(jdbc:postgresql:[^?@;&=\\s]*)(?:\\?(.*))?");
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** Tells this lock from those of other programs. The other half of its key is the schema. */
    private static final int LOCK_CLASS = 0x57_41_59_53;

    private static final String SCHEMA_ID = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())";

    private final String address;
    private final Properties properties = new Properties();
    private final Duration lease;

    PostgresDatabase(String url, Duration lease) throws IOException {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IOException(
                    "The database's URL must look like jdbc:postgresql://HOST:PORT/NAME?user=USER&password=PASSWORD");
        }
        this.address = parts.group(1);
        this.lease = lease;
        properties.setProperty("ApplicationName", "waystation relay");
        properties.setProperty("connectTimeout", "5");
        properties.setProperty("socketTimeout", "10");
        properties.setProperty("logServerErrorDetail", "false"); // The detail can quote a row, and so a key.
        if (parts.group(2) != null) {
            readParameters(parts.group(2));
        }
    }

    @Override
    public Hold hold(Duration patience) throws SQLException, IOException {
        Sql session = connect(sql -> lock(requireDurability(sql), patience));
        return new Hold(session, session::close);
    }

    @Override
    public Sql connectToRead() throws SQLException, IOException {
        return connect(sql -> sql);
    }

    @Override
    public boolean isHeld(Sql reader) throws SQLException, IOException {
        return reader.exists("""
                SELECT 1 FROM pg_locks
                WHERE locktype = 'advisory' AND granted AND classid = %d AND objid = %s
                  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                """.formatted(LOCK_CLASS, SCHEMA_ID));
    }

    @Override
    public boolean hasWorld(Sql sql) throws SQLException, IOException {
        return sql.exists("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'relay_world'");
    }

    @Override
    public String beginRead() {
        return "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    }

    @Override
    public String beginWrite() {
        return "BEGIN";
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public String toString() {
        String schema = properties.getProperty("currentSchema");
        return "the world in " + address + (schema == null ? "" : " (schema " + schema + ")");
    }

    private void readParameters(String query) throws IOException {
        for (String parameter : query.split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            try {
                properties.setProperty(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
            } catch (IllegalArgumentException quotesTheValue) {
                throw new IOException("The database's URL has a % that starts no escape; write it as %25.");
            }
        }
    }

    private Sql requireDurability(Sql sql) throws SQLException, IOException {
        if (sql.exists("SELECT 1 WHERE current_setting('fsync') = 'off'")) {
            throw new IOException("The server of " + this + " runs with fsync off, so it could lose a craft.");
        }
        // Any other level syncs at least as much as a hub needs.
        sql.execute("SELECT set_config('synchronous_commit', 'on', false)"
                + " WHERE current_setting('synchronous_commit') = 'off'");
        return sql;
    }

    private Sql lock(Sql sql, Duration patience) throws SQLException, IOException {
        if (!sql.exists("SELECT 1 WHERE current_schema() IS NOT NULL")) {
            throw new IOException("There is no schema for " + this + "; make it with CREATE SCHEMA.");
        }
        sql.execute("SET idle_session_timeout = " + lease.toMillis());
        sql.execute("SET idle_in_transaction_session_timeout = " + lease.toMillis());
        sql.execute("SET lock_timeout = " + Math.max(1, patience.toMillis()));
        try {
            sql.execute("SELECT pg_advisory_lock(%d, %s::int)".formatted(LOCK_CLASS, SCHEMA_ID));
            return sql;
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                throw inUse();
            }
            throw e;
        }
    }

    private Sql connect(Sql.Work<?> prepare) throws SQLException, IOException {
        return Sql.connect(address, properties, "org.postgresql:postgresql", prepare);
    }
}
