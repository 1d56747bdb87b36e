package dev.waystation.relay.transport.sql;

import static dev.waystation.relay.transport.sql.Table.ACCOUNTS;
import static dev.waystation.relay.transport.sql.Table.DOCKS;
import static dev.waystation.relay.transport.sql.Table.SETTINGS;
import static dev.waystation.relay.transport.sql.Table.SIGHTINGS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.Json;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is stored of a world, as one transaction sees it. Version 1 of the schema lacks the reports, the incidents and the orders. */
record World(Sql sql, boolean version1) {
    private static final int MAX_WAITING_ORDERS = 1000;

    World(Sql sql) {
        this(sql, false);
    }

    interface Change {
        void apply(World world) throws SQLException, IOException;
    }

    Entry ledger() throws SQLException, IOException {
        List<DockSnapshot> docks = DOCKS.all(sql);
        List<Account> accounts = ACCOUNTS.all(sql);
        List<Incident> incidents = version1 ? List.of() : Table.INCIDENTS.all(sql);
        return sql.query(
                        "SELECT revision, last_dock_id, frontier FROM relay_world",
                        row -> new Entry(
                                row.getLong(1),
                                row.getLong(2),
                                frontier(row.getString(3)),
                                docks,
                                List.of(),
                                accounts,
                                List.of(),
                                incidents))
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
        ACCOUNTS.delete(sql, entry.deletedAccounts());
        Table.INCIDENTS.put(sql, entry.incidents());
        for (Incident incident : entry.incidents()) {
            Table.INCIDENTS.delete(sql, List.of(incident.id() - Incident.KEPT));
        }
    }

    List<CraftReport> reports() throws SQLException, IOException {
        return version1 ? List.of() : Table.REPORTS.all(sql);
    }

    void putReports(List<CraftReport> reports) throws SQLException {
        Table.REPORTS.put(sql, reports);
    }

    void deletePlayer(String owner) throws SQLException {
        SIGHTINGS.delete(sql, List.of(owner));
        Table.REPORTS.delete(sql, List.of(owner));
    }

    Map<Long, HostOrder> orders() throws SQLException, IOException {
        Map<Long, HostOrder> orders = new TreeMap<>();
        Table.ORDERS.all(sql).forEach(waiting -> orders.put(waiting.id(), waiting.order()));
        return orders;
    }

    /** Returns its id, which comes after those that wait, and is unlike that of any order which has just been deleted. */
    long addOrder(HostOrder order) throws SQLException, IOException {
        Set<Long> waiting = orders().keySet();
        if (waiting.size() >= MAX_WAITING_ORDERS) {
            throw new IOException(
                    MAX_WAITING_ORDERS + " orders are waiting already; start the hub, which carries them out.");
        }
        long id = waiting.stream()
                .mapToLong(earlier -> earlier + 1)
                .reduce(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()), Math::max);
        sql.execute(
                "INSERT INTO relay_orders (id, json) VALUES (?, ?)",
                id,
                new String(Json.write(new Table.WaitingOrder(id, order)), UTF_8));
        return id;
    }

    void deleteOrder(long id) throws SQLException {
        Table.ORDERS.delete(sql, List.of(id));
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
