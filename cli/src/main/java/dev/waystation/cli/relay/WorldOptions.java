package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.UsageException;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Where {@code relay} and its subcommands find the world. */
final class WorldOptions {
    private static final String DATABASE_VARIABLE = "WAYSTATION_RELAY_DATABASE";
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
            description = "Keep the world in PostgreSQL instead. Also the variable " + DATABASE_VARIABLE + ".")
    @Nullable
    String database;

    /** Takes the world for this process, making it if there is none. */
    SqlStorage open(Map<String, String> environment) throws IOException {
        String url = url(environment);
        return url != null ? SqlStorage.open(url) : SqlStorage.open(file());
    }

    /** Works beside a running hub. */
    WorldSnapshot read(Map<String, String> environment) throws IOException {
        String url = url(environment);
        return url != null ? SqlStorage.read(url) : SqlStorage.read(file());
    }

    private Path file() {
        return file != null ? file : Path.of(DEFAULT_FILE);
    }

    private @Nullable String url(Map<String, String> environment) {
        if (file != null && database != null) {
            throw new UsageException("--world and --database each name a world; give one of them");
        }
        if (file != null || database != null) {
            return database;
        }
        String variable = environment.getOrDefault(DATABASE_VARIABLE, "");
        return variable.isEmpty() ? null : variable;
    }
}
