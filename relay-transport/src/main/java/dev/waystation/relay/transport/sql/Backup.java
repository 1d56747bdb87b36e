package dev.waystation.relay.transport.sql;

import static java.util.stream.Collectors.toMap;

import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.files.PrivateFiles;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.JsonIn;
import dev.waystation.relay.transport.internal.json.JsonOut;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A whole world as JSON, which {@link SqlStorage#restore} puts into either engine. It holds the hub's private keys. These
 * calls block, and are safe on any thread.
 */
public final class Backup {
    private static final String FORMAT = "waystation-world";
    private static final int VERSION = 1;

    private Backup() {}

    /**
     * Makes a new file that only its owner can read. It appears whole and synced to disk, or not at all.
     *
     * @throws IOException also if the file exists
     */
    public static void write(WorldSnapshot world, Path file) throws IOException {
        boolean created;
        try {
            created = PrivateFiles.create(file, stream -> JsonOut.indented(stream, world, Backup::encode));
        } catch (IOException e) {
            throw new IOException("Could not write " + file + ": " + PrivateFiles.explain(e), e);
        }
        if (!created) {
            throw new IOException(file + " exists already; choose another name, or delete it first.");
        }
    }

    /**
     * Reads and checks a whole backup.
     *
     * @throws IOException that names the file, and the field if one is at fault
     */
    public static WorldSnapshot read(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            return JsonIn.read(stream, Backup::decode);
        } catch (IOException e) {
            throw new IOException("Could not read a backup from " + file + ": " + PrivateFiles.explain(e), e);
        }
    }

    private static void encode(JsonOut out, WorldSnapshot world) throws IOException {
        Entry ledger = world.ledger();
        out.text("format", FORMAT);
        out.integer("version", VERSION);
        out.id("revision", ledger.revision());
        out.id("last_dock_id", ledger.lastDockId());
        out.time("frontier", ledger.frontier());
        encode(out, Table.DOCKS, ledger.docks());
        encode(out, Table.ACCOUNTS, ledger.accounts());
        encode(out, Table.SIGHTINGS, world.sightings());
        encode(out, Table.SETTINGS, world.settings().entrySet());
    }

    private static <V> void encode(JsonOut out, Table<?, V> table, Collection<V> values) throws IOException {
        out.objects(table.name(), values, table.writer());
    }

    private static WorldSnapshot decode(JsonIn in) throws BadJsonException {
        if (!in.text("format", "").equals(FORMAT)) {
            throw in.bad("format", "expected \"" + FORMAT + "\", which every backup of a world has");
        }
        int version = in.integer("version");
        if (version != VERSION) {
            throw in.bad("version", "is " + version + ", and this Waystation reads only " + VERSION);
        }
        long lastDockId = in.id("last_dock_id");
        List<DockSnapshot> docks = decode(in, Table.DOCKS);
        if (docks.stream().anyMatch(dock -> dock.record().id() > lastDockId)) {
            throw in.bad("last_dock_id", "is below the id of a dock, which the next dock would overwrite");
        }
        Entry ledger = new Entry(
                in.id("revision"),
                lastDockId,
                in.optionalTime("frontier"),
                docks,
                List.of(),
                decode(in, Table.ACCOUNTS));
        Map<String, String> settings =
                decode(in, Table.SETTINGS).stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new WorldSnapshot(ledger, decode(in, Table.SIGHTINGS), settings, false);
    }

    /** A missing list or a repeated key would lose something without a word. */
    private static <V> List<V> decode(JsonIn in, Table<?, V> table) throws BadJsonException {
        if (!in.has(table.name())) {
            throw in.bad(table.name(), "is missing");
        }
        List<V> values = in.objects(table.name(), table.reader());
        Set<Object> keys = new HashSet<>();
        for (V value : values) {
            Object key = table.key().apply(value);
            if (!keys.add(key)) {
                throw in.bad(table.name(), "has two entries for " + key);
            }
        }
        return values;
    }
}
