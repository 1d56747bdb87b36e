package dev.waystation.relay.transport.sql;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.relay.transport.sql.Database.Hold;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A world in a file. */
final class SqliteDatabase implements Database {
    private static final int NOT_A_DATABASE = 26;

    private final Path file;
    private @Nullable Object heldFileKey;

    SqliteDatabase(Path file) {
        this.file = file;
    }

    @Override
    public Hold hold(Duration patience) throws SQLException, IOException {
        Closeable lock = lock(patience);
        try {
            return new Hold(connect(this::prepareToWrite), lock);
        } catch (SQLException | IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    @Override
    public Sql connectToRead() throws SQLException, IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("There is no world at " + file + ".");
        }
        return connect(sql -> sql.execute("PRAGMA query_only = ON"));
    }

    @Override
    public Sql connectToOrder() throws SQLException, IOException {
        connectToRead().close(); // Refuses a world that is missing.
        return connect(sql -> sql.execute("PRAGMA synchronous = FULL"));
    }

    @Override
    public boolean isHeld(Sql reader) throws IOException {
        return new LockFile(file).isHeld();
    }

    @Override
    public boolean hasWorld(Sql sql) throws SQLException, IOException {
        return sql.exists("SELECT 1 FROM sqlite_schema WHERE name = 'relay_world'");
    }

    @Override
    public String beginRead() {
        return "BEGIN";
    }

    @Override
    public String beginWrite() {
        return "BEGIN IMMEDIATE";
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public void checkInPlace() throws IOException {
        if (!Files.exists(file) || !Objects.equals(heldFileKey, fileKey())) {
            throw new IOException(file + " was moved, deleted or replaced while the hub had it open.");
        }
    }

    @Override
    public IOException failure(String doing, SQLException cause) {
        return cause.getErrorCode() == NOT_A_DATABASE
                ? new IOException(file + " is not a database. If it is a backup, import it into a new world.", cause)
                : Database.super.failure(doing, cause);
    }

    @Override
    public String toString() {
        return "the world in " + file;
    }

    private Closeable lock(Duration patience) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder; a world needs the name of a file.");
        }
        try {
            PrivateFiles.ensure(file);
            Closeable lock = new LockFile(file).acquire(patience);
            if (lock == null) {
                throw inUse();
            }
            return lock;
        } catch (FileSystemException e) {
            throw new IOException("Could not open " + this + ": " + PrivateFiles.explain(e), e);
        }
    }

    private Sql prepareToWrite(Sql sql) throws SQLException, IOException {
        if (!hasWorld(sql) && sql.exists("SELECT 1 FROM sqlite_schema")) {
            throw new IOException(file + " is the database of some other program; choose another file.");
        }
        heldFileKey = fileKey();
        sql.execute("PRAGMA journal_mode = WAL"); // Readers then delay no write.
        sql.execute("PRAGMA synchronous = FULL");
        sql.execute("PRAGMA fullfsync = ON"); // On macOS, a plain sync stops at the drive's cache.
        return sql;
    }

    private Sql connect(Sql.Work<?> prepare) throws SQLException, IOException {
        SqliteLibrary.load();
        // As a URI, a name with ? or # in it stays a name.
        String url = "jdbc:sqlite:" + file.toUri().toASCIIString();
        return Sql.connect(url, new Properties(), SqliteLibrary.ARTIFACT, prepare);
    }

    private @Nullable Object fileKey() throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }
}
