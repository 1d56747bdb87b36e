package dev.waystation.cli.serve;

import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run a router until Ctrl-C or SIGTERM.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Write a SIZE as 16MiB, '16 MB' or 4096, and a TIME as 500ms, 30s or 2min. Unless you set them,"
                    + " --max-payload, --backlog and --connections follow from --memory.",
            "",
            "--hello-timeout is also the variable WAYSTATION_HELLO_TIMEOUT and the key hello-timeout in the file,"
                    + " and so on. A flag beats a variable, which beats the file. SIGHUP reads the file again.",
            "",
            "Examples:",
            "  waystation serve --discovery --name \"Ada's den\"   for a LAN party",
            "  waystation serve --host 127.0.0.1 --port 0        for this machine alone",
            "  waystation serve --config router.toml             for a public server"
        })
public final class ServeCommand implements Callable<Integer> {
    @Option(names = "--config", order = 11, paramLabel = "FILE", description = "Read settings from this TOML file.")
    @Nullable
    Path config;

    @Option(
            names = "--check-config",
            order = 12,
            description = "Check the settings, print them with secrets hidden, and exit.")
    boolean checkConfig;

    private final Terminal terminal;
    private final CommandSpec spec;

    private ServeCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this).addMixin("settings", new ServeOptions().spec());
    }

    public static CommandLine create(Terminal terminal) {
        return new CommandLine(new ServeCommand(terminal).spec);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ConfigSources<ServeOptions> sources =
                new ConfigSources<>(ServeOptions::new, spec.commandLine().getParseResult(), terminal.environment());
        Configuration<ServeOptions> configuration = sources.read();
        if (checkConfig) {
            UsageException.ifRefused(configuration.options()::routerConfig);
            sources.warnings().forEach(warning -> Terminal.report(spec.commandLine(), warning));
            configuration.describe().forEach(terminal.out()::println);
        } else {
            new RouterRunner(terminal, sources, configuration).run();
        }
        return ExitCode.OK;
    }
}
