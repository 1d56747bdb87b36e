package dev.waystation.cli;

import dev.waystation.cli.admin.AdminClient;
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
        ServeOptions router = new Sources(command.commandLine().getParseResult(), terminal.environment())
                .read()
                .options();
        return router.admin
                .place(router.host)
                .filter(place -> place.port() != 0)
                .map(place -> new AdminClient(place, router.admin.token))
                .orElseThrow(() -> new Mistake(
                        "which router? Give --admin-port, the router's --config, or WAYSTATION_ADMIN_PORT"));
    }
}
