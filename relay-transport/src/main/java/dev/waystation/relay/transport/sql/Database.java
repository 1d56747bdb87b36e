package dev.waystation.relay.transport.sql;

import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** What differs between the engines. {@code toString} names the world for people, and shows no password. */
interface Database {
    /** A connection whose commits are synced to disk, and the lock that keeps other hubs out. */
    record Hold(Sql sql, Closeable lock) implements Closeable {
        @Override
        public void close() throws IOException {
            sql.close();
            lock.close();
        }
    }

    /** The lock ends with this process, however that ends. */
    Hold hold(Duration patience) throws SQLException, IOException;

    /** Creates nothing, and delays no hub. */
    Sql connectToRead() throws SQLException, IOException;

    /** For the one write that needs no lease, which is to leave an order for the hub. */
    default Sql connectToOrder() throws SQLException, IOException {
        return connectToRead();
    }

    boolean isHeld(Sql reader) throws SQLException, IOException;

    boolean hasWorld(Sql sql) throws SQLException, IOException;

    /** Starts a transaction that sees one moment. */
    String beginRead();

    String beginWrite();

    /** Whether a connection can be lost, and with it the lock. */
    boolean isRemote();

    /** False if this connection's server takes no writes, as after a switchover. */
    default boolean isPrimary(Sql sql) throws SQLException, IOException {
        return true;
    }

    /** Throws if a commit would go somewhere that the next hub will not look. */
    default void checkInPlace() throws IOException {}

    default WorldInUseException inUse() {
        return new WorldInUseException("Another hub is running " + this + ". Stop it first, or choose another world.");
    }

    default IOException failure(String doing, SQLException cause) {
        return new IOException("Could not " + doing + " " + this + ": " + cause.getMessage(), cause);
    }
}
