package dev.waystation.cli.relay;

import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "relay",
        description = "Run the hub of a shared world until Ctrl-C or SIGTERM.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Players join by the invite that it prints. --top-warp is also the variable WAYSTATION_RELAY_TOP_WARP and the key top-warp in the file,"
                    + " and so on. A flag beats a variable, which beats the file. SIGHUP reads the file again.",
            "",
            "Examples:",
            "  waystation relay --game orbits/1             with a router of its own",
            "  waystation relay --router play.example.org   on a router that runs elsewhere",
            "  waystation relay status                      who is there, and who is docked",
            "  waystation relay ban Mallory                 by handle, or by the start of a key"
        })
public final class RelayCommand implements Callable<Integer> {
    @Option(
            names = "--config",
            order = 20,
            scope = ScopeType.INHERIT,
            paramLabel = "FILE",
            description = "Read settings from this TOML file.")
    @Nullable
    Path config;

    @Option(
            names = "--check-config",
            order = 21,
            description = "Check the settings, print them with secrets hidden, and exit.")
    boolean checkConfig;

    private final Terminal terminal;
    private final RelayOptions flags = new RelayOptions();
    private final CommandSpec spec;

    private RelayCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this).addMixin("settings", flags.spec());
    }

    public static CommandLine create(Terminal terminal) {
        RelayCommand relay = new RelayCommand(terminal);
        CommandLine command = new CommandLine(relay.spec)
                .addSubcommand(new RelayStatusCommand(terminal, relay::world))
                .addSubcommand(new BackupCommands.Export(terminal, relay::world))
                .addSubcommand(new BackupCommands.Import(terminal, relay::world));
        OrderCommands.addTo(command, new OrderSender(terminal, relay::world));
        return command;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ConfigSources<RelayOptions> sources = sources();
        Configuration<RelayOptions> configuration = sources.read();
        var unused = configuration.options().hubOptions(); // A mistake makes no world.
        WorldOptions world = world();
        if (checkConfig) {
            sources.warnings().forEach(warning -> Terminal.report(spec.commandLine(), warning));
            configuration.describe().forEach(terminal.out()::println);
        } else {
            new HubRunner(terminal, sources, configuration).run(world);
        }
        return ExitCode.OK;
    }

    /** A flag for either kind of world beats a variable or a key for the other. */
    private WorldOptions world() {
        return (flags.world.isGiven() ? flags.world : sources().read().options().world).checked();
    }

    private ConfigSources<RelayOptions> sources() {
        Map<String, String> variables = new HashMap<>(terminal.environment());
        if (config != null) {
            // The flag may have come after a subcommand, where this command's parse does not show it.
            variables.put(ConfigSources.RELAY_PREFIX + "CONFIG", config.toString());
        }
        return new ConfigSources<>(
                RelayOptions::new, spec.commandLine().getParseResult(), variables, ConfigSources.RELAY_PREFIX);
    }
}
