package dev.waystation.cli.control;

import dev.waystation.cli.admin.AdminClient;
import dev.waystation.cli.admin.AdminOptions;
import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.serve.ServeOptions;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Finds a router's admin port as the router itself did: from flags, variables and its file. */
final class AdminTarget {
    @Option(names = "--config", order = 69, paramLabel = "FILE", description = "The router's TOML file.")
    @Nullable
    Path config;

    @Mixin
    AdminOptions flags = new AdminOptions();

    @Spec(Spec.Target.MIXEE)
    CommandSpec command = CommandSpec.create();

    AdminClient client(Terminal terminal) {
        return new ConfigSources<>(ServeOptions::new, command.commandLine().getParseResult(), terminal.environment())
                .read()
                .options()
                .adminClient()
                .orElseThrow(() -> new UsageException(
                        "which router? Give --admin-port, the router's --config, or WAYSTATION_ADMIN_PORT"));
    }
}
