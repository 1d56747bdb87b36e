package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.UsageException;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Where {@code relay} and its subcommands find the world. */
final class WorldOptions {

    private static final String DEFAULT_FILE = "world.db";

    @Option(
            names = "--world",
            order = 1,
            scope = ScopeType.INHERIT,
            paramLabel = "FILE",
            description = "The world's SQLite file. Default: " + DEFAULT_FILE + ".")
    @Nullable
    Path file;

    @Option(
            names = "--database",
            order = 2,
            scope = ScopeType.INHERIT,
            paramLabel = "JDBC_URL",
            description =
                    "Keep the world in PostgreSQL instead. Other users can see a flag, so prefer WAYSTATION_RELAY_DATABASE.")
    @Nullable
    String database;

    boolean isGiven() {
        return file != null || database != null;
    }

    /** Takes the world for this process, making it if there is none. */
    SqlStorage open() throws IOException {
        return database != null ? SqlStorage.open(database) : SqlStorage.open(file());
    }

    /** Works beside a running hub. */
    WorldSnapshot read() throws IOException {
        return database != null ? SqlStorage.read(database) : SqlStorage.read(file());
    }

    /** Returns whether the running hub carried the order out in time. */
    boolean send(HostOrder order, Duration patience) throws IOException, InterruptedException {
        return database != null ? SqlStorage.send(database, order, patience) : SqlStorage.send(file(), order, patience);
    }

    WorldOptions checked() {
        if (file != null && database != null) {
            throw new UsageException("--world and --database each name a world; give one of them");
        }
        return this;
    }

    private Path file() {
        return file != null ? file : Path.of(DEFAULT_FILE);
    }
}
