package dev.waystation.cli.serve;

import dev.waystation.cli.config.ConfigSources;
import dev.waystation.cli.config.Configuration;
import dev.waystation.cli.config.LiveConfiguration;
import dev.waystation.cli.log.Log;
import dev.waystation.router.admin.ManagedRouter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What SIGHUP does: it applies all the settings that can change while a router runs, or on an error none. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final Set<String> LIVE_KEYS = Set.of("log-level", "log-format", "allow", "deny", "drain-timeout");

    private final LiveConfiguration<ServeOptions> settings;
    private final Router router;
    private final ManagedRouter managed;
    private final Log log;
    private final boolean savesState;

    Reloader(
            ConfigSources<ServeOptions> sources,
            Configuration<ServeOptions> atStart,
            Router router,
            ManagedRouter managed,
            Log log) {
        this.settings = new LiveConfiguration<>(sources, atStart, Reloader::isLive);
        this.savesState = atStart.options().stop.state != null;
        this.router = router;
        this.managed = managed;
        this.log = log;
    }

    /** Whether the settings now in effect have SIGTERM start a drain. */
    boolean drainsOnTerm() {
        return !savesState && settings.latest().stop.drainTimeout != null;
    }

    void reload() {
        settings.reload(this::apply);
        try {
            router.reloadCertificate();
        } catch (IOException e) {
            LOG.error("not reloaded, so the certificate is as before: {}", e.getMessage());
        }
    }

    private void apply(ServeOptions options) throws IOException {
        options.routerConfig(); // What would fail the next start fails now.
        router.admin().changeLimits(options.limits()); // The last step that can fail.
        managed.restrict(options.access.filter());
        managed.setDrainTimeout(options.stop.drainTimeout);
        log.configure(options.log);
    }

    private static boolean isLive(String key) {
        return LIVE_KEYS.contains(key)
                || Stream.of(Limit.values()).anyMatch(limit -> limit.key().equals(key) && !limit.isFixedAtStart());
    }
}
