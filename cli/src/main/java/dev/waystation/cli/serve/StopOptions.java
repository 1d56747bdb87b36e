package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What becomes of the games when the router is told to stop. */
final class StopOptions {
    @Option(
            names = "--state",
            order = 65,
            paramLabel = "FILE",
            description = "Save the sessions here on SIGTERM or SIGINT, and take them up at the next start.")
    @Nullable
    Path state;

    @Option(
            names = "--drain-timeout",
            order = 66,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "On SIGTERM without --state, free the ports and give the games this long to end.")
    @Nullable
    Duration drainTimeout;

    RouterConfig applyTo(RouterConfig config) throws IOException {
        if (state == null) {
            return config;
        }
        // The router finds this out when it starts, but --check-config starts none.
        Path folder = state.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(state)) {
            throw new IOException("cannot use the state file " + state + ": it is a folder; name a file in it");
        } else if (!Files.isDirectory(folder)) {
            throw new IOException("cannot use the state file " + state + ": its folder does not exist");
        }
        return config.state(state);
    }
}
