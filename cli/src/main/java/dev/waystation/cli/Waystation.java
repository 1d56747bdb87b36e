package dev.waystation.cli;

import dev.waystation.cli.chat.ChatCommand;
import dev.waystation.cli.client.BrowseCommand;
import dev.waystation.cli.client.PingCommand;
import dev.waystation.cli.config.Parsers;
import dev.waystation.cli.control.DrainCommand;
import dev.waystation.cli.control.StatusCommand;
import dev.waystation.cli.log.Log;
import dev.waystation.cli.relay.RelayCommand;
import dev.waystation.cli.serve.ServeCommand;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Utf8Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;

/** The entry point of the {@code waystation} command. */
@Command(
        name = "waystation",
        description = "Multiplayer for Java games without writing a server.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Waystation.Version.class,
        footer = {
            "",
            "Examples:",
            "  waystation serve --discovery       run a router for the local network",
            "  waystation browse                  list the sessions on the local network",
            "  waystation ping 192.168.1.20       check the way to a router",
            "  waystation chat Den --name Ada     join the session Den, or create it",
            "  waystation relay                   run the hub of a shared world",
            "  waystation serve --help            the options of one command"
        })
public final class Waystation {
    /** orion2re starts its router with one of these in front of the options. */
    private static final Set<String> STOCK_PREFIXES = Set.of("router", "--router");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            order = 1000,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Waystation() {}

    /** Exits with 0 on success, 1 on failure and 2 for a mistake in the arguments. */
    public static void main(String[] args) {
        // Netty wants a hardware address for channel ids that nothing here shows, and warns on a machine without one.
        System.getProperties().putIfAbsent("io.netty.machineId", "02:00:00:00:00:00");
        // Both defaults slow down every client that is a Netty channel: all those on NIO, and any during its
        // handshakes.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        System.getProperties().putIfAbsent("io.netty.allocator.type", "pooled");
        Log.silence();
        Terminal terminal = Terminal.ofProcess();
        System.exit(run(terminal, Utf8Arguments.decode(args)));
    }

    static int run(Terminal terminal, List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        boolean serving = !words.isEmpty() && words.get(0).equals("serve");
        if (serving && words.size() > 1 && STOCK_PREFIXES.contains(words.get(1))) {
            words.remove(1);
        }
        CommandLine commands = new CommandLine(new Waystation()).addSubcommand(ServeCommand.create(terminal));
        // A router lives long, so it does not load the other commands.
        if (serving) {
            commands.setEndOfOptionsDelimiter(Parsers.NO_ARGUMENT);
        } else {
            commands.addSubcommand(new StatusCommand(terminal))
                    .addSubcommand(new DrainCommand(terminal))
                    .addSubcommand(RelayCommand.create(terminal))
                    .addSubcommand(new BrowseCommand(terminal))
                    .addSubcommand(new PingCommand(terminal))
                    .addSubcommand(new ChatCommand(terminal))
                    .addSubcommand(new CompletionCommand(terminal, commands));
        }
        if (words.isEmpty()) {
            commands.usage(terminal.err());
            return CommandLine.ExitCode.USAGE;
        }
        return Parsers.lenient(commands)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler(ErrorReport::explain)
                .setExecutionExceptionHandler(ErrorReport::explainFailure)
                .execute(words.toArray(String[]::new));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Waystation.class.getPackage().getImplementationVersion();
            return new String[] {"waystation " + (version != null ? version : "(unpackaged)")};
        }
    }
}
