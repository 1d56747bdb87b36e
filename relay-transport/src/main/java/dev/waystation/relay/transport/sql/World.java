package dev.waystation.relay.transport.sql;

import static dev.waystation.relay.transport.sql.Table.ACCOUNTS;
import static dev.waystation.relay.transport.sql.Table.DOCKS;
import static dev.waystation.relay.transport.sql.Table.SETTINGS;
import static dev.waystation.relay.transport.sql.Table.SIGHTINGS;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is stored of a world, as one transaction sees it. */
record World(Sql sql) {
    interface Change {
        void apply(World world) throws SQLException, IOException;
    }

    Entry ledger() throws SQLException, IOException {
        List<DockSnapshot> docks = DOCKS.all(sql);
        List<Account> accounts = ACCOUNTS.all(sql);
        return sql.query(
                        "SELECT revision, last_dock_id, frontier FROM relay_world",
                        row -> new Entry(
                                row.getLong(1), row.getLong(2), frontier(row.getString(3)), docks, List.of(), accounts))
                .get(0);
    }

    void apply(Entry entry) throws SQLException {
        sql.execute(
                "UPDATE relay_world SET revision = ?, last_dock_id = ?, frontier = ?",
                entry.revision(),
                entry.lastDockId(),
                Objects.toString(entry.frontier(), null));
        DOCKS.put(sql, entry.docks());
        DOCKS.delete(sql, entry.deletedDocks());
        ACCOUNTS.put(sql, entry.accounts());
    }

    List<Sighting> sightings() throws SQLException, IOException {
        return SIGHTINGS.all(sql);
    }

    void putSightings(List<Sighting> sightings) throws SQLException {
        SIGHTINGS.put(sql, sightings);
    }

    Map<String, String> settings() throws SQLException, IOException {
        return Table.Setting.mapOf(SETTINGS.all(sql));
    }

    void putSettings(Map<String, String> settings) throws SQLException {
        SETTINGS.put(sql, Table.Setting.listOf(settings));
    }

    boolean isEmpty() throws SQLException, IOException {
        return sql.exists("SELECT 1 FROM relay_world WHERE revision = 0")
                && DOCKS.isEmpty(sql)
                && ACCOUNTS.isEmpty(sql)
                && SIGHTINGS.isEmpty(sql)
                && SETTINGS.isEmpty(sql);
    }

    private static @Nullable Instant frontier(@Nullable String stored) throws IOException {
        try {
            return stored == null ? null : Instant.parse(stored);
        } catch (DateTimeParseException e) {
            throw new IOException("The frontier in relay_world is damaged; restore a backup.", e);
        }
    }
}
