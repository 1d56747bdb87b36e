package dev.waystation.relay.transport.sql;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.json.Optionality.OrEmpty;
import dev.waystation.relay.transport.internal.json.Optionality.OrNull;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The form of a backup's file. Its lists are required, because one that was missing would lose something without a word. */
record BackupJson(
        String format,
        int version,
        long revision,
        long lastDockId,
        @OrNull @Nullable Instant frontier,
        @JsonSetter(nulls = Nulls.FAIL) List<DockSnapshot> docks,
        @JsonSetter(nulls = Nulls.FAIL) List<Account> accounts,
        @JsonSetter(nulls = Nulls.FAIL) List<Sighting> sightings,
        @JsonSetter(nulls = Nulls.FAIL) List<Table.Setting> settings,
        @OrNull @Nullable List<CraftReport> reports,
        @OrNull @Nullable List<Incident> incidents) {
    private static final String FORMAT = "waystation-world";
    private static final int VERSION = 2;

    record Formatted(@OrEmpty String format) {}

    static void write(WorldSnapshot world, OutputStream stream) throws IOException {
        Entry ledger = world.ledger();
        stream.write(Json.writeIndented(new BackupJson(
                FORMAT,
                VERSION,
                ledger.revision(),
                ledger.lastDockId(),
                ledger.frontier(),
                ledger.docks(),
                ledger.accounts(),
                world.sightings(),
                Table.Setting.listOf(world.settings()),
                world.reports(),
                ledger.incidents())));
        stream.write('\n');
    }

    static WorldSnapshot read(byte[] json) throws BadJsonException {
        if (!Json.readFile(json, Formatted.class).format().equals(FORMAT)) {
            throw new BadJsonException("format", "expected \"" + FORMAT + "\", which every backup of a world has");
        }
        int version = Json.readFile(json, Json.Versioned.class).version();
        if (version < 1 || version > VERSION) {
            throw new BadJsonException("version", "is " + version + ", and this Waystation reads only 1 to " + VERSION);
        }
        return Json.readFile(json, BackupJson.class).toSnapshot();
    }

    private WorldSnapshot toSnapshot() throws BadJsonException {
        List<CraftReport> allReports = sinceVersion2(Table.REPORTS, reports);
        List<Incident> allIncidents = sinceVersion2(Table.INCIDENTS, incidents);
        requireDistinct(Table.DOCKS, docks);
        requireDistinct(Table.ACCOUNTS, accounts);
        requireDistinct(Table.SIGHTINGS, sightings);
        requireDistinct(Table.SETTINGS, settings);
        if (docks.stream().anyMatch(dock -> dock.record().id() > lastDockId)) {
            throw new BadJsonException(
                    "last_dock_id", "is below the id of a dock, which the next dock would overwrite");
        }
        Entry ledger = new Entry(revision, lastDockId, frontier, docks, List.of(), accounts, List.of(), allIncidents);
        return new WorldSnapshot(ledger, sightings, Table.Setting.mapOf(settings), false, allReports);
    }

    private <V> List<V> sinceVersion2(Table<?, V> table, @Nullable List<V> values) throws BadJsonException {
        if (values == null && version >= 2) {
            throw new BadJsonException(table.name(), "is missing");
        }
        List<V> given = values == null ? List.of() : values;
        requireDistinct(table, given);
        return given;
    }

    private static <V> void requireDistinct(Table<?, V> table, List<V> values) throws BadJsonException {
        Set<Object> keys = new HashSet<>();
        for (V value : values) {
            Object key = table.key().apply(value);
            if (!keys.add(key)) {
                throw new BadJsonException(table.name(), "has two entries for " + key);
            }
        }
    }
}
