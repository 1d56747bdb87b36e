package dev.waystation.relay.transport.sql;

import dev.waystation.files.internal.PostgresUrl;
import dev.waystation.relay.transport.sql.Database.Hold;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * A world in one schema of a PostgreSQL database. Its lock is an advisory lock of the hub's session. The server ends that
 * session when its socket closes, or when it has been silent for the length of the lease.
 */
final class PostgresDatabase implements Database {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** Tells this lock from those of other programs. The other half of its key is the schema. */
    private static final int LOCK_CLASS = 0x57_41_59_53;

    private static final String SCHEMA_ID = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())";

    private final String address;
    private final Properties toPrimary;
    private final Properties toAnyServer;
    private final Duration lease;

    PostgresDatabase(String text, Duration lease) throws IOException {
        PostgresUrl url;
        try {
            url = PostgresUrl.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IOException("Could not open the world: " + e.getMessage(), e);
        }
        // An error's detail can quote a row, and so a key.
        Map<String, String> defaults = new HashMap<>(
                Map.of("ApplicationName", "waystation relay", "socketTimeout", "10", "logServerErrorDetail", "false"));
        this.address = url.address();
        this.toPrimary = url.properties(defaults);
        defaults.put("targetServerType", "preferPrimary"); // A backup may be made from a standby.
        this.toAnyServer = url.properties(defaults);
        this.lease = lease;
    }

    @Override
    public Hold hold(Duration patience) throws SQLException, IOException {
        Sql session = connect(toPrimary, sql -> lock(requireDurability(sql), patience));
        return new Hold(session, session::close);
    }

    @Override
    public Sql connectToRead() throws SQLException, IOException {
        return connect(toAnyServer, sql -> sql);
    }

    @Override
    public boolean isPrimary(Sql sql) throws SQLException, IOException {
        return sql.exists("SELECT 1 WHERE current_setting('transaction_read_only') = 'off'");
    }

    @Override
    public IOException failure(String doing, SQLException cause) {
        return new IOException(
                Database.super.failure(doing, cause).getMessage() + PostgresUrl.adviceOn(cause.getSQLState()), cause);
    }

    @Override
    public boolean isHeld(Sql reader) throws SQLException, IOException {
        return reader.exists("""
                SELECT 1 FROM pg_locks
                WHERE locktype = 'advisory' AND granted AND classid = %s AND objid = %s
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
        String schema = toPrimary.getProperty("currentSchema");
        return "the world in " + address + (schema == null ? "" : " (schema " + schema + ")");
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
            sql.execute("SELECT pg_advisory_lock(%s, %s::int)".formatted(LOCK_CLASS, SCHEMA_ID));
            return sql;
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                throw inUse();
            }
            throw e;
        }
    }

    private Sql connect(Properties properties, Sql.Work<?> prepare) throws SQLException, IOException {
        return Sql.connect(address, properties, "org.postgresql:postgresql", prepare);
    }
}
