package dev.waystation.relay.transport.sql;

import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.sql.Lease.Terms;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * A world in a SQLite file or a PostgreSQL schema. One hub has it at a time, until that closes it or dies.
 *
 * <p>Safe on any thread. Calls block, and a write returns once it is synced to disk. One that throws has changed all or
 * nothing. While PostgreSQL is away calls fail at once, and a daemon thread connects again. No message of an exception
 * holds a password.
 */
public final class SqlStorage implements WorldStorage {
    private final Database database;
    private final Lease lease;

    SqlStorage(Database database, Schema schema, Terms terms) throws IOException {
        this.database = database;
        this.lease = Lease.take(database, schema, terms);
    }

    /**
     * Takes the world in this file. A missing one is made, readable by its owner alone, and an older one is upgraded.
     *
     * @throws WorldInUseException if another hub still has it after three seconds
     * @throws IOException also if a newer Waystation wrote it, or {@code org.xerial:sqlite-jdbc} is missing
     */
    public static SqlStorage open(Path file) throws IOException {
        return new SqlStorage(new SqliteDatabase(file), Schema.CURRENT, Terms.USUAL);
    }

    /**
     * Takes the world at a {@code jdbc:postgresql:} or {@code postgres:} URL, as {@link #open(Path)} does. It needs PostgreSQL 14 or later, and
     * the driver {@code org.postgresql:postgresql}.
     */
    public static SqlStorage open(String jdbcUrl) throws IOException {
        return new SqlStorage(postgres(jdbcUrl), Schema.CURRENT, Terms.USUAL);
    }

    /** Reads a world without taking it, so also beside a running hub. One that is missing is an error, and is not made. */
    public static WorldSnapshot read(Path file) throws IOException {
        return read(new SqliteDatabase(file), Schema.CURRENT);
    }

    /** Reads a world in PostgreSQL, as {@link #read(Path)} does. */
    public static WorldSnapshot read(String jdbcUrl) throws IOException {
        return read(postgres(jdbcUrl), Schema.CURRENT);
    }

    static WorldSnapshot read(Database database, Schema schema) throws IOException {
        try (Sql reader = database.connectToRead()) {
            return reader.transaction(database.beginRead(), sql -> {
                schema.requireCurrent(database, sql);
                World world = new World(sql);
                return new WorldSnapshot(world.ledger(), world.sightings(), world.settings(), database.isHeld(sql));
            });
        } catch (SQLException e) {
            throw database.failure("read", e);
        }
    }

    /**
     * Fills an empty world from a snapshot, in one transaction.
     *
     * @throws IOException also if this world has anything in it
     */
    public void restore(WorldSnapshot snapshot) throws IOException {
        lease.write(world -> {
            if (!world.isEmpty()) {
                throw new IOException(
                        "Restoring would overwrite " + database + ". Choose a new file or an empty schema.");
            }
            world.apply(snapshot.ledger());
            world.putSightings(snapshot.sightings());
            world.putSettings(snapshot.settings());
        });
    }

    @Override
    public Entry load() throws IOException {
        return lease.read(sql -> new World(sql).ledger());
    }

    @Override
    public void commit(Entry entry) throws IOException {
        lease.write(world -> world.apply(entry));
    }

    @Override
    public Map<String, String> settings() throws IOException {
        return lease.read(sql -> new World(sql).settings());
    }

    @Override
    public void putSettings(Map<String, String> settings) throws IOException {
        lease.write(world -> world.putSettings(settings));
    }

    @Override
    public List<Sighting> sightings() throws IOException {
        return lease.read(sql -> new World(sql).sightings());
    }

    @Override
    public void putSightings(List<Sighting> sightings) throws IOException {
        lease.write(world -> world.putSightings(sightings));
    }

    @Override
    public boolean isSuperseded() {
        return lease.isSuperseded();
    }

    /** Frees the world for the next hub. */
    @Override
    public void close() throws IOException {
        lease.close();
    }

    /** Says where the world is, without any password. */
    @Override
    public String toString() {
        return database.toString();
    }

    private static Database postgres(String url) throws IOException {
        return new PostgresDatabase(url, Terms.USUAL.length());
    }
}
