package dev.waystation.relay.transport.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Values of one kind, each stored as JSON under its key. A backup holds the same JSON under the same name. */
record Table<K extends Comparable<K>, V>(String name, Function<V, K> key, Class<V> type) {
    static final Table<Long, DockSnapshot> DOCKS =
            new Table<>("docks", dock -> dock.record().id(), DockSnapshot.class);

    static final Table<String, Account> ACCOUNTS = new Table<>("accounts", Account::owner, Account.class);

    static final Table<String, Sighting> SIGHTINGS = new Table<>("sightings", Sighting::owner, Sighting.class);

    static final Table<String, Setting> SETTINGS = new Table<>("settings", Setting::name, Setting.class);

    static final Table<String, CraftReport> REPORTS = new Table<>("reports", CraftReport::owner, CraftReport.class);
    static final Table<Long, Incident> INCIDENTS = new Table<>("incidents", Incident::id, Incident.class);
    static final Table<Long, WaitingOrder> ORDERS = new Table<>("orders", WaitingOrder::id, WaitingOrder.class);

    record WaitingOrder(long id, HostOrder order) {}

    record Setting(String name, String value) {
        static List<Setting> listOf(Map<String, String> settings) {
            return settings.entrySet().stream()
                    .map(setting -> new Setting(setting.getKey(), setting.getValue()))
                    .toList();
        }

        static Map<String, String> mapOf(List<Setting> settings) {
            return settings.stream().collect(toUnmodifiableMap(Setting::name, Setting::value));
        }
    }

    /** Sorted here, since each engine and locale has an order of its own. */
    List<V> all(Sql sql) throws SQLException, IOException {
        List<V> values = sql.query("SELECT id, json FROM relay_" + name, row -> {
            try {
                return Json.read(row.getString(2).getBytes(UTF_8), type);
            } catch (BadJsonException e) {
                throw new IOException(
                        "Row " + row.getString(1) + " of relay_" + name + " is damaged: " + e.getMessage(), e);
            }
        });
        return values.stream().sorted(Comparator.comparing(key)).toList();
    }

    void put(Sql sql, Collection<V> values) throws SQLException {
        for (V value : values) {
            sql.execute(
                    "INSERT INTO relay_" + name + " (id, json) VALUES (?, ?)"
                            + " ON CONFLICT (id) DO UPDATE SET json = excluded.json",
                    storable(key.apply(value)),
                    new String(Json.write(value), UTF_8));
        }
    }

    void delete(Sql sql, Collection<K> keys) throws SQLException {
        for (K id : keys) {
            sql.execute("DELETE FROM relay_" + name + " WHERE id = ?", storable(id));
        }
    }

    boolean isEmpty(Sql sql) throws SQLException, IOException {
        return !sql.exists("SELECT 1 FROM relay_" + name + " LIMIT 1");
    }

    /** PostgreSQL's text cannot hold every character. */
    private static Object storable(Object key) {
        return key instanceof String text ? URLEncoder.encode(text, UTF_8) : key;
    }
}
