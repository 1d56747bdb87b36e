package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.Terminal;
import dev.waystation.protocol.Printable;
import dev.waystation.relay.transport.sql.Backup;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** The subcommands that make and restore a world's backup. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(
            name = "export",
            description = "Write the world to a JSON backup, even while its hub runs.",
            sortOptions = false,
            footer = {"", "The backup holds the hub's private keys, so only you can read the file."})
    static final class Export implements Callable<Integer> {
        @Parameters(paramLabel = "BACKUP", description = "The file to make. One that exists is not replaced.")
        Path backup = Path.of("");

        private final Terminal terminal;
        private final Supplier<WorldOptions> world;

        Export(Terminal terminal, Supplier<WorldOptions> world) {
            this.terminal = terminal;
            this.world = world;
        }

        @Override
        public Integer call() throws IOException {
            WorldSnapshot snapshot = world.get().read();
            Backup.write(snapshot, backup);
            terminal.out().println("Exported " + contents(snapshot) + " to " + Printable.escape(backup.toString()));
            return ExitCode.OK;
        }
    }

    @Command(name = "import", description = "Restore a backup into a new world.", sortOptions = false)
    static final class Import implements Callable<Integer> {
        @Parameters(paramLabel = "BACKUP", description = "A file from export.")
        Path backup = Path.of("");

        private final Terminal terminal;
        private final Supplier<WorldOptions> world;

        Import(Terminal terminal, Supplier<WorldOptions> world) {
            this.terminal = terminal;
            this.world = world;
        }

        @Override
        public Integer call() throws IOException {
            WorldSnapshot snapshot = Backup.read(backup); // First, so that a bad backup makes no world.
            try (SqlStorage storage = world.get().open()) {
                storage.restore(snapshot);
                terminal.out().println("Imported " + contents(snapshot) + " into " + storage);
            }
            return ExitCode.OK;
        }
    }

    private static String contents(WorldSnapshot snapshot) {
        return count(snapshot.ledger().accounts().size(), "player") + " and "
                + count(snapshot.ledger().docks().size(), "dock");
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
