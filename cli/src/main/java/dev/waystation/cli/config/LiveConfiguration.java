package dev.waystation.cli.config;

import dev.waystation.cli.terminal.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings of a command that is running, which SIGHUP reads again. Safe from any thread. */
public final class LiveConfiguration<T extends Settings> {
    /** Puts new settings into effect: all those that can change, or by throwing none. */
    @FunctionalInterface
    public interface Change<T> {
        void apply(T options) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(LiveConfiguration.class);

    private final ConfigSources<T> sources;
    private final Configuration<T> atStart;
    private final Predicate<String> isLive;
    private volatile Configuration<T> latest;

    /** The predicate tells which keys take effect without a restart. */
    public LiveConfiguration(ConfigSources<T> sources, Configuration<T> atStart, Predicate<String> isLive) {
        this.sources = sources;
        this.atStart = atStart;
        this.latest = atStart;
        this.isLive = isLive;
    }

    public T latest() {
        return latest.options();
    }

    /** Logs what has changed and what waits for a restart, or else why nothing has. */
    public synchronized void reload(Change<T> change) {
        Configuration<T> next;
        try {
            next = sources.read();
            change.apply(next.options());
        } catch (UsageException | IllegalArgumentException | IOException e) {
            LOG.error("not reloaded, so the settings are as before: {}", e.getMessage());
            return;
        }
        List<String> changed = next.changesSince(latest).stream().filter(isLive).toList();
        List<String> waiting =
                next.changesSince(atStart).stream().filter(isLive.negate()).toList();
        latest = next;
        LOG.info("reloaded; changed: {}", changed.isEmpty() ? "nothing" : String.join(", ", changed));
        if (!waiting.isEmpty()) {
            LOG.warn("these changes need a restart: {}", String.join(", ", waiting));
        }
    }
}
