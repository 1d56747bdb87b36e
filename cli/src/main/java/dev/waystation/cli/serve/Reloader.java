package dev.waystation.cli.serve;

import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.log.Log;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.admin.ManagedRouter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What SIGHUP does: it applies all the settings that can change while a router runs, or on an error none. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final Set<String> LIVE_KEYS = Set.of("log-level", "log-format", "allow", "deny", "drain-timeout");

    private final ConfigSources<ServeOptions> sources;
    private final Router router;
    private final ManagedRouter managed;
    private final Log log;
    private final Configuration<ServeOptions> atStart;
    private Configuration<ServeOptions> latest;

    Reloader(
            ConfigSources<ServeOptions> sources,
            Configuration<ServeOptions> atStart,
            Router router,
            ManagedRouter managed,
            Log log) {
        this.sources = sources;
        this.atStart = atStart;
        this.latest = atStart;
        this.router = router;
        this.managed = managed;
        this.log = log;
    }

    /** Whether the settings now in effect have SIGTERM start a drain. */
    boolean drainsOnTerm() {
        return atStart.options().stop.state == null && latest.options().stop.drainTimeout != null;
    }

    void reload() {
        try {
            reloadSettings();
        } catch (UsageException | IllegalArgumentException | IOException e) {
            LOG.error("not reloaded, so the settings are as before: {}", e.getMessage());
        }
        try {
            router.reloadCertificate();
        } catch (IOException e) {
            LOG.error("not reloaded, so the certificate is as before: {}", e.getMessage());
        }
    }

    private void reloadSettings() throws IOException {
        Configuration<ServeOptions> next = sources.read();
        ServeOptions options = next.options();
        options.routerConfig(); // What would fail the next start fails now.
        router.admin().changeLimits(options.limits()); // The last step that can fail.
        managed.restrict(options.access.filter());
        managed.setDrainTimeout(options.stop.drainTimeout);
        log.configure(options.log);

        List<String> changed =
                next.changesSince(latest).stream().filter(Reloader::isLive).toList();
        List<String> waiting =
                next.changesSince(atStart).stream().filter(key -> !isLive(key)).toList();
        latest = next;
        LOG.info("reloaded; changed: {}", changed.isEmpty() ? "nothing" : String.join(", ", changed));
        if (!waiting.isEmpty()) {
            LOG.warn("these changes need a restart: {}", String.join(", ", waiting));
        }
    }

    private static boolean isLive(String key) {
        return LIVE_KEYS.contains(key)
                || Stream.of(Limit.values()).anyMatch(limit -> limit.key().equals(key) && !limit.isFixedAtStart());
    }
}
