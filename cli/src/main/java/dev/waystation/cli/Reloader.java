package dev.waystation.cli;

import dev.waystation.cli.admin.Doorkeeper;
import dev.waystation.cli.admin.Drain;
import dev.waystation.router.core.Limit;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What SIGHUP does: it applies all the settings that can change while a router runs, or on an error none. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final Set<String> LIVE_KEYS = Set.of("log-level", "log-format", "allow", "deny", "drain-timeout");

    private final Sources sources;
    private final Router router;
    private final Drain drain;
    private final Doorkeeper doors;
    private final Consumer<String> log;
    private final Configuration atStart;
    private Configuration latest;

    Reloader(
            Sources sources,
            Configuration atStart,
            Router router,
            Drain drain,
            Doorkeeper doors,
            Consumer<String> log) {
        this.sources = sources;
        this.atStart = atStart;
        this.latest = atStart;
        this.router = router;
        this.drain = drain;
        this.doors = doors;
        this.log = log;
    }

    void reload() {
        try {
            reloadSettings();
        } catch (Mistake | IllegalArgumentException | IOException e) {
            LOG.error("not reloaded, so the settings are as before: {}", e.getMessage());
        }
        try {
            router.reloadCertificate();
        } catch (IOException e) {
            LOG.error("not reloaded, so the certificate is as before: {}", e.getMessage());
        }
    }

    private void reloadSettings() throws IOException {
        Configuration next = sources.read();
        ServeOptions options = next.options();
        options.routerConfig(); // What would fail the next start fails now.
        router.admin().changeLimits(options.limits()); // The last step that can fail.
        doors.setLists(options.access.allowed, options.access.denied);
        drain.setUsualTimeout(options.stop.drainTimeout);
        options.log.applyTo(log);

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
