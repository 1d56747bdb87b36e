package dev.waystation.cli.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.cli.config.Converters;
import dev.waystation.cli.terminal.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        description = "Have a router free its ports, and stop when its games have ended.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "It returns as soon as the ports are free. Example:",
            "  waystation drain --config router.toml &&",
            "    waystation serve --config router.toml"
        })
public final class DrainCommand implements Callable<Integer> {
    @Option(
            names = "--timeout",
            order = 1,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description =
                    "End the games that are left after this long. Default: the router's --drain-timeout, or never.")
    @Nullable
    Duration timeout;

    @Mixin
    AdminTarget target = new AdminTarget();

    private final Terminal terminal;

    public DrainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        JsonNode state =
                target.client(terminal).post("/api/drain" + (timeout == null ? "" : "?seconds=" + timeout.toSeconds()));
        terminal.out().println("The ports are free. The router is " + StatusCommand.describeDrain(state) + ".");
        return ExitCode.OK;
    }
}
