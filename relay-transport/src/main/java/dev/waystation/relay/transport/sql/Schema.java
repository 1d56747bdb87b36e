package dev.waystation.relay.transport.sql;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * The tables, which are the same on both engines.
 *
 * @param steps the statements that lead to each version from the one before. A released step never changes
 */
record Schema(List<List<String>> steps) {
    static final Schema CURRENT = new Schema(List.of(
            List.of(
                    """
            CREATE TABLE relay_world (
                id             INTEGER PRIMARY KEY CHECK (id = 1),
                schema_version INTEGER NOT NULL,
                lease          BIGINT NOT NULL,
                revision       BIGINT NOT NULL,
                last_dock_id   BIGINT NOT NULL,
                frontier       TEXT)""",
                    "INSERT INTO relay_world VALUES (1, 1, 0, 0, 0, NULL)",
                    "CREATE TABLE relay_docks (id BIGINT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE relay_accounts (id TEXT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE relay_sightings (id TEXT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE relay_settings (id TEXT PRIMARY KEY, json TEXT NOT NULL)"),
            List.of(
                    "CREATE TABLE relay_reports (id TEXT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE relay_incidents (id BIGINT PRIMARY KEY, json TEXT NOT NULL)",
                    "CREATE TABLE relay_orders (id BIGINT PRIMARY KEY, json TEXT NOT NULL)")));

    int version() {
        return steps.size();
    }

    /** Call it in a transaction, so that a step that fails leaves the world as it was. */
    void migrate(Database database, Sql sql) throws SQLException, IOException {
        for (int version = storedVersion(database, sql); version < version(); version++) {
            for (String statement : steps.get(version)) {
                sql.execute(statement);
            }
            sql.execute("UPDATE relay_world SET schema_version = ?", version + 1);
        }
    }

    /** For those who may not change the schema. They can read version 1 as it is, and the result says whether it is that. */
    boolean requireReadable(Database database, Sql sql) throws SQLException, IOException {
        int stored = storedVersion(database, sql);
        if (stored == 0) {
            throw new IOException("Could not read " + database + ": no hub has ever run there.");
        }
        if (stored < version() && stored != 1) {
            throw new IOException("The schema of %s has version %s. Start a hub on it once, which upgrades it to %s."
                    .formatted(database, stored, version()));
        }
        return stored == 1;
    }

    private int storedVersion(Database database, Sql sql) throws SQLException, IOException {
        if (!database.hasWorld(sql)) {
            return 0;
        }
        List<Integer> stored = sql.query("SELECT schema_version FROM relay_world", row -> row.getInt(1));
        if (stored.size() != 1 || stored.get(0) < 1) {
            throw new IOException("The table relay_world of " + database + " is damaged; restore a backup.");
        }
        if (stored.get(0) > version()) {
            throw new IOException(
                    "The schema of %s has version %s, and this Waystation knows up to %s. Use a newer one."
                            .formatted(database, stored.get(0), version()));
        }
        return stored.get(0);
    }
}
