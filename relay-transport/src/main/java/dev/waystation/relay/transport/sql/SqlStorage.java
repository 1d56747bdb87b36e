package dev.waystation.relay.transport.sql;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.sql.Lease.Terms;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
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
    private static final long ORDER_POLL_MILLIS = 50;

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
                World world = new World(sql, schema.requireReadable(database, sql));
                return new WorldSnapshot(
                        world.ledger(), world.sightings(), world.settings(), database.isHeld(sql), world.reports());
            });
        } catch (SQLException e) {
            throw database.failure("read", e);
        }
    }

    /**
     * Leaves an order in a world that a hub has, and waits until the hub has carried it out. That takes about a second.
     *
     * @return false if the time ran out; the order then still waits
     */
    public static boolean send(Path file, HostOrder order, Duration patience) throws IOException, InterruptedException {
        return send(new SqliteDatabase(file), order, patience);
    }

    /** Leaves an order in a world in PostgreSQL, as {@link #send(Path, HostOrder, Duration)} does. */
    public static boolean send(String jdbcUrl, HostOrder order, Duration patience)
            throws IOException, InterruptedException {
        return send(postgres(jdbcUrl), order, patience);
    }

    static boolean send(Database database, HostOrder order, Duration patience)
            throws IOException, InterruptedException {
        try (Sql connection = database.connectToOrder()) {
            long id = connection.transaction(database.beginWrite(), sql -> {
                if (Schema.CURRENT.requireReadable(database, sql)) {
                    throw new IOException(
                            "The hub of " + database + " is of 0.1.0, which takes no orders. Stop it first.");
                }
                return new World(sql).addOrder(order);
            });
            long deadline = System.nanoTime() + patience.toNanos();
            while (new World(connection).orders().containsKey(id)) {
                if (System.nanoTime() - deadline >= 0) {
                    return false;
                }
                Thread.sleep(ORDER_POLL_MILLIS);
            }
            return true;
        } catch (SQLException e) {
            throw database.failure("leave an order in", e);
        }
    }

    /** Leaves an order in this world, for the next hub or for {@code NetworkHub.executeWaitingOrders}. */
    public void enqueue(HostOrder order) throws IOException {
        lease.write(world -> world.addOrder(order));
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
            world.putReports(snapshot.reports());
            world.addOrder(new HostOrder(HostOrder.Kind.EXPECT_NEWER_SAVES, ""));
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
    public List<CraftReport> reports() throws IOException {
        return lease.read(sql -> new World(sql).reports());
    }

    @Override
    public void putReports(List<CraftReport> reports) throws IOException {
        lease.write(world -> world.putReports(reports));
    }

    @Override
    public void deletePlayer(String owner) throws IOException {
        lease.write(world -> world.deletePlayer(owner));
    }

    @Override
    public Map<Long, HostOrder> orders() throws IOException {
        return lease.read(sql -> new World(sql).orders());
    }

    @Override
    public void deleteOrder(long id) throws IOException {
        lease.write(world -> world.deleteOrder(id));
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
